import threading

from firmware_py.reporting.heartbeat import heartbeat, listening, stage


def test_stages_within_stages_give_shares_of_the_whole():
    heard = []
    with listening(heard.append):
        with stage(0.5, 1), stage(0, 0.5):
            heartbeat(0.5)
            heartbeat()
        heartbeat(1)
    heartbeat(0)
    assert heard == [0.625, None, 1]


def test_a_listener_hears_only_its_own_thread():
    heard = []
    with listening(heard.append):
        thread = threading.Thread(target=heartbeat)
        thread.start()
        thread.join()
    assert not heard


def test_reading_any_record_during_a_press_feeds_the_watchdog(sit, monkeypatch):
    box, fed = sit(), []
    monkeypatch.setattr("firmware_py.app.please_wait._FEED_SECONDS", 0)
    monkeypatch.setattr(box.box._please_wait, "_keep_alive", lambda: fed.append(1))
    monkeypatch.setattr(box.box, "redraw", lambda: None)
    box.press("# 0 2 1")
    fed.clear()
    assert box.press("ROLL").facts("reprint") and fed
