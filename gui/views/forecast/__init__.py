"""The whole forecast of a fight, as Prep and the table both show it."""
