"""sheets-gm.html: one offline page on which the GM edits the sheets, and which downloads a table file.

`page.py` joins the files here with what the games say of their inputs, and with the sheets. In the browser,
`fields.js` reads what is typed, `sheets.js` turns the sheets into a table file, and `view.js` shows them.
"""
