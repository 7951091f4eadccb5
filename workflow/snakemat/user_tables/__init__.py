"""The tables that users bring, and get back."""
