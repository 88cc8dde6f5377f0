from gui.views.table.dial import initials


def hours(gm):
    return gm.find("Doom clock").accessibleDescription()


def test_a_published_ride_shows_its_odds_then_its_dice_then_offers_the_tokens(fresh):
    gm = fresh
    gm.press("Add a character")
    gm.fill({"Name": "Rider", "Harm system": "Doom", "Usual pool": "2"})
    for motif, doubt in (("Old wound", "2"), ("Weary horse", "1")):
        gm.press("Add a Motif")
        gm.fill({"Motif": motif, "Doubt": doubt})
    gm.press("Save")
    assert hours(gm) == "Rider: Prime"

    gm.fill({"Real dice": "Real dice: the party"})
    gm.press("Perilous roll…")
    gm.press("Old wound ●●")
    gm.press("Weary horse ●")
    gm.press("More Peril")
    gm.fill({"Cut": "2"})
    gm.wait_for("Disaster 69% · Struggle 30% · Success 2%")
    assert "Prime 40% · Nones 27% · Vespers 33%" in gm.words()
    gm.press("Roll")
    gm.enter("6")
    assert "Each face of the 2d6 matters" in gm.words()
    gm.keys("Delete")
    gm.enter("2 4", "46")
    assert gm.all("d6 shows 2, d6 shows 4, dark d6 shows 4, dark d6 shows 6")
    assert hours(gm) == "Rider: Vespers"

    gm.fill({"Fame on": "Rode through", "Doubt on": "Old wound"})
    gm.press("Place")
    motifs = [(one.name, one.fame, one.doubt) for one in gm.creature("Rider").motifs]
    assert motifs == [("Old wound", 0, 1), ("Weary horse", 0, 0), ("Rode through", 1, 0)]
    assert gm.all("Place") == []


def test_a_marker_moves_by_hand_but_not_below_the_lowest_hour(gm):
    gm.select("Sir Aldous")
    gm.press("Earlier")
    gm.press("Earlier")
    assert "cannot go below Sext" in gm.words()
    assert hours(gm) == "Sir Aldous: Sext\nWren: Prime"


def test_the_years_raise_the_lowest_hour(gm):
    gm.press("Rules lab")
    gm.fill({"Year": "1300"})
    gm.keys("Return", "Ctrl+1")
    assert hours(gm) == "Sir Aldous: Nones\nWren: Terce"


def test_markers_are_lettered_apart(gm):
    names = ["Sir Aldous", "Brann", "Bede", "Ghoul 1", "Ghoul 2", "Sam", "Sara"]
    creatures = [gm.creature("Wren").but(id=name, name=name) for name in names]
    assert list(initials(creatures).values()) == ["A", "Br", "Be", "G1", "G2", "Sa", "Sr"]
