#!/usr/bin/env python3
from assistant.cli import main

if __name__ == "__main__":
    main()
