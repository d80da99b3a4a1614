"""The rule engine: placements, construction rules and presets."""
