"""The model of SoccerHigh (Díaz-Juan, Ballester and Haro, 2025), as a style."""
