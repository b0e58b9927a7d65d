"""Tables, figures and the HTML page, from finished results."""
