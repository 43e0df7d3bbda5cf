"""The site: settings, conversations, and the web, REST and command-line interfaces."""
