"""What every component needs: settings, a connection, notes to the other components, and storage."""
