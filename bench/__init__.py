"""Measurements of the installed app in a real terminal. They need a system with ptys."""
