from engine.storage.textfiles import MAX_BYTES
from tui.players import progress


def test_progress_that_outgrows_other_files_is_still_read():
    kept = progress.Progress(profiles={"first": progress.Learner(solved=["x" * 1000] * (MAX_BYTES // 1000))})
    progress.path().parent.mkdir(parents=True, exist_ok=True)
    progress.path().write_text(kept.model_dump_json())
    assert progress.path().stat().st_size > MAX_BYTES and progress.load() == (kept, None)
