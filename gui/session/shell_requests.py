"""What a view may ask of the window around it."""

from PySide6.QtCore import QObject, Signal


class ShellRequests(QObject):
    # Show why something cannot be done.
    refused = Signal(str)
    # Show a form.
    form_opened = Signal(object)
    # Show the last step's sentence, for a view that has no place for it.
    told = Signal()
    # Save something where the GM chooses: its name, its suffix and its bytes.
    save_asked = Signal(str, str, object)
    # Let the GM choose files: a title, their kinds, and what to call with their paths.
    open_asked = Signal(str, object, object)
    to_the_table = Signal()
