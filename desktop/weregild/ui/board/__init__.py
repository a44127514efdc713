"""The encounter board."""
