from importlib import import_module
from pkgutil import iter_modules
from types import SimpleNamespace

from tracer.app.web.time_limit import _can_stop
from tracer.rendering import figures


def frame_in(name):
    return SimpleNamespace(f_globals=vars(import_module(name)))


def test_a_search_can_be_stopped_but_not_while_it_draws_with_the_fonts_that_requests_share():
    assert _can_stop(frame_in("tracer.exercises.search"))
    drawing = [module.name for module in iter_modules(figures.__path__, f"{figures.__name__}.")]
    assert drawing
    assert [name for name in drawing if _can_stop(frame_in(name))] == []
