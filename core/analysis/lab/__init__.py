"""The rules lab: studies that compare house rules, each answered with charts."""
