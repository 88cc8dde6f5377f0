from core.storage.recent import recent_campaigns, remember


def test_recent_campaigns_are_newest_first_without_repeats_or_missing_files(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPLINE_HOME", str(tmp_path))
    (tmp_path / "recent.json").write_text("damaged")
    for name in "abca":
        (tmp_path / name).touch()
        remember(tmp_path / name)
    (tmp_path / "b").unlink()
    assert [path.name for path in recent_campaigns()] == ["a", "c"]
