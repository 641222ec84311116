"""Other programs' formats: event feeds coming in."""
