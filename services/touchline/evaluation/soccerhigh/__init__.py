"""The SoccerHigh benchmark (Díaz-Juan, Ballester and Haro, 2025): reels against editors' own."""
