"""What every part of the package stands on: errors, card ids, money, parallel work, and files of text."""
