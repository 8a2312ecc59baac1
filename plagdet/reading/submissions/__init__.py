"""Folders, ZIPs and course exports, as submissions with their authors."""
