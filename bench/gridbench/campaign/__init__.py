"""The differential campaign: gridwright against CP-SAT on seeded random cases."""
