"""The full-screen interface. Only `app` imports Textual; the rest turns keys into lines of text."""
