"""The plugin, its private environment, its checks and the weekly schedule."""
