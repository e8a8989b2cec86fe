"""A GM at sheets-gm.html, who finds everything by its words."""

# It types many texts in one call, which is far quicker than a call for each.
_TRY_EACH = """(field, texts) => texts.map(text => {
    field.value = text;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    const isSound = [table, ...characters].every(sheet => !sheet.allFaults.length);
    return isSound ? tableFile() : null;
})"""


class Editor:
    def __init__(self, page):
        self.page = page

    def open(self, path):
        self.page.goto(path.as_uri())
        return self

    def sheet(self, name):
        """It stays the same sheet if its name is changed."""
        place = self.page.locator(".sheet > summary bdi").all_text_contents().index(name)
        sheet = self.page.locator(".sheet").nth(place)
        if sheet.get_attribute("open") is None:
            sheet.locator("> summary").click()
        return sheet

    def field(self, name, label):
        return self.sheet(name).get_by_label(label, exact=True)

    def press(self, words, within=None):
        (within or self.page).get_by_role("button", name=words, exact=True).click()

    def add(self, kind, name):
        self.press(f"Add {kind}")
        self.page.keyboard.insert_text(name)
        return self.page.locator(".sheet").last

    def add_row(self, sheet, singular, *texts):
        """Types each text, and then Tab. Returns the row."""
        self.press(f"+ Add {singular}", sheet)
        row = sheet.locator(".row").nth(self._place_of_focus(sheet))
        for text in texts:
            self.page.keyboard.type(text)
            self.page.keyboard.press("Tab")
        return row

    def _place_of_focus(self, sheet):
        return sheet.locator(".row").evaluate_all(
            "rows => rows.findIndex(row => row.matches(':focus-within'))"
        )

    def message_of(self, field):
        message = self.page.locator("#" + field.get_attribute("aria-describedby"))
        assert field.get_attribute("aria-invalid") == str(message.is_visible()).lower()
        return message.text_content()

    def files_with(self, field, texts):
        """For each text, the file that Save would give, or None if it would refuse."""
        return field.evaluate(_TRY_EACH, texts)

    def save(self, to, by=None):
        with self.page.expect_download() as offered:
            by() if by else self.press("Save")
        assert offered.value.suggested_filename == "table.toml"
        offered.value.save_as(to)
        return to.read_text("utf-8")

    def refusal(self):
        """Presses Save, and returns what the page says instead."""
        self.press("Save")
        assert self.page.get_by_text("Now take it to the box").is_hidden()
        return self.page.get_by_role("status").text_content()
