"""A Hypothesis strategy for a log that has come to harm."""

from hypothesis import strategies as st

from tests.night.nights import records, written

_LIKELY = [
    "ann",
    "cy",
    "0",
    "0.05",
    "1e30",
    "-1",
    "none",
    "As",
    "call",
    "misdeal ann",
    "deal",
    "result",
    "rohr",
    "dd |",
]
_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | st.sampled_from(_LIKELY),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(_LIKELY), inner, max_size=2),
    max_leaves=4,
)


def _change(draw, holder):
    key = draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
    way = draw(st.integers(0, 5))
    if way > 1 and holder[key] and isinstance(holder[key], dict | list):
        _change(draw, holder[key])
    elif way == 0:
        del holder[key]
    else:
        holder[key] = draw(_VALUES)


@st.composite
def damaged_logs(draw):
    """The log of version 1 with values changed or gone, lines repeated, or bytes overwritten."""
    log = records()
    rare = [record for record in log if record.get("type") != "action"]
    for _ in range(draw(st.integers(1, 2))):
        way = draw(st.integers(0, 4))
        if way == 4:
            log.insert(draw(st.integers(0, len(log))), draw(st.sampled_from(log)))
        elif way == 3:
            _change(draw, log)
        elif record := draw(st.sampled_from(rare)):
            _change(draw, record)
    data = written(log)
    if draw(st.integers(0, 4)) == 4:
        at = draw(st.integers(0, len(data)))
        data = data[:at] + draw(st.binary(max_size=4)) + data[at + draw(st.integers(0, 40)) :]
    return data
