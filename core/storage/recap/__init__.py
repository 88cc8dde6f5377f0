"""The recap for the group."""
