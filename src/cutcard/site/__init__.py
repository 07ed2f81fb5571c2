"""The browser table with no server: one worker has the session, and another the analyzer."""
