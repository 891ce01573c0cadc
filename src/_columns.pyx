# cython: boundscheck=False, wraparound=False, auto_pickle=False
"""Columns of text, or of lists of ids: borrows their memory, and reads or writes it with the GIL released."""

cimport cython
from arrow_abi cimport ArrowArray, ArrowArrayStream, ArrowSchema
from columns_h cimport (
    RH_CODES,
    RH_FIXED,
    RH_OFFSETS_32,
    RH_OFFSETS_64,
    RH_SPANS,
    RH_VIEWS,
    rh_cell,
    rh_cell_at,
    rh_column,
    rh_column_keys,
    rh_column_masks,
    rh_column_parts,
    rh_count_lines,
    rh_encode,
    rh_field,
    rh_find_records,
    rh_join,
    rh_layout,
    rh_narrow,
    rh_records,
    rh_split_lines,
    rh_style,
)
from cpython.buffer cimport PyBuffer_FillInfo
from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, malloc
from rows_h cimport (
    rh_board_text,
    rh_column_ids,
    rh_column_width,
    rh_id_lists,
    rh_is_null,
    rh_list_item,
    rh_list_start,
    rh_lists_ids,
    rh_lists_width,
)

from rankhands._base.errors import PokerError

cdef dict TEXT_LAYOUTS = {b"u": RH_OFFSETS_32, b"U": RH_OFFSETS_64, b"vu": RH_VIEWS}
cdef dict CODE_WIDTHS = {b"c": 1, b"C": 1, b"s": 2, b"S": 2, b"i": 4, b"I": 4, b"l": 8, b"L": 8}


cdef int require(bint condition) except -1:
    if not condition:
        raise ValueError("the sizes of the arguments do not agree")
    return 0


@cython.final
cdef class Texts:
    """A column of UTF-8 texts, some perhaps missing. One that `join` made is also a buffer of all its bytes."""

    cdef rh_column column
    cdef rh_column words
    cdef ArrowArray array
    cdef object lender
    cdef int64_t *own_places
    cdef char *own_bytes

    def __dealloc__(self):
        if self.array.release != NULL:
            self.array.release(&self.array)
        free(self.own_places)
        free(self.own_bytes)

    def __len__(self):
        return self.column.rows

    def __getitem__(self, size_t row):
        if row >= self.column.rows:
            raise IndexError(row)
        cdef rh_cell cell = rh_cell_at(&self.column, row)
        return None if cell.text == NULL else cell.text[:cell.length].decode("utf-8", "replace")

    def __getbuffer__(self, Py_buffer *view, int flags):
        if self.own_bytes == NULL:
            raise BufferError("only joined texts lie end to end")
        PyBuffer_FillInfo(view, self, self.own_bytes, self.own_places[self.column.rows], True, flags)

    def offsets(self):
        """Where each joined text starts, and the last ends, as the bytes of 64-bit integers."""
        require(self.own_bytes != NULL)
        return (<char *>self.own_places)[:8 * (self.column.rows + 1)]

    def masks(self, size_t first, uint64_t deck, uint64_t[::1] out):
        cdef size_t done = 0, rows = out.shape[0]
        require(first <= self.column.rows and rows <= self.column.rows - first)
        with nogil:
            done = rh_column_masks(&self.column, first, rows, deck, &out[0])
        return done

    def width(self, size_t first, size_t rows):
        """How wide `ids` needs its output to be."""
        cdef size_t width
        require(first <= self.column.rows and rows <= self.column.rows - first)
        with nogil:
            width = rh_column_width(&self.column, first, rows)
        return width

    def ids(
        self, size_t first, uint8_t[:, ::1] out not None, uint64_t[::1] down not None, int boards=1, int run=0,
        int most=0
    ):
        cdef size_t rows = out.shape[0]
        cdef rh_board_text wanted = rh_board_text(boards, run, most)
        require(first <= self.column.rows and rows <= self.column.rows - first)
        require(out.shape[1] > 0 and down.shape[0] == out.shape[0] and boards > 0 and run >= 0)
        with nogil:
            rh_column_ids(&self.column, first, rows, out.shape[1], wanted, &out[0, 0], &down[0])

    def parts(self, int size, uint64_t[:, ::1] out, uint8_t[::1] bad):
        require(size >= 0 and out.shape[0] > 0 and out.shape[1] == bad.shape[0] == len(self))
        with nogil:
            rh_column_parts(&self.column, out.shape[0], size, &out[0, 0], &bad[0])

    def keys(self, uint64_t[::1] out):
        require(out.shape[0] == len(self))
        with nogil:
            rh_column_keys(&self.column, &out[0])

    cdef int make_places(self, size_t count) except -1:
        self.own_places = <int64_t *>malloc(8 * count)
        if self.own_places == NULL:
            raise MemoryError
        self.column.places = self.own_places
        return 0


@cython.final
cdef class IdLists:
    """An Arrow column of lists of integers, some perhaps missing."""

    cdef rh_id_lists lists
    cdef ArrowArray array

    def __dealloc__(self):
        if self.array.release != NULL:
            self.array.release(&self.array)

    def __len__(self):
        return self.array.length

    def __getitem__(self, size_t row):
        cdef size_t at
        if row >= <size_t>self.array.length:
            raise IndexError(row)
        if rh_is_null(self.lists.valid, self.lists.offset + row):
            return None
        items = []
        for at in range(rh_list_start(&self.lists, row), rh_list_start(&self.lists, row + 1)):
            if rh_is_null(self.lists.valid_items, at):
                items.append(None)
            elif self.lists.signed_items:
                items.append(<int64_t>rh_list_item(&self.lists, at))
            else:
                items.append(rh_list_item(&self.lists, at))
        return items

    def width(self, size_t first, size_t rows):
        """How wide `ids` needs its output to be."""
        cdef size_t width
        require(first <= <size_t>self.array.length and rows <= self.array.length - first)
        with nogil:
            width = rh_lists_width(&self.lists, first, rows)
        return width

    def ids(self, size_t first, uint8_t[:, ::1] out not None):
        """False if some row has a null, or a number that a byte cannot hold."""
        cdef size_t rows = out.shape[0]
        cdef bint readable
        require(out.shape[1] >= self.width(first, rows))
        with nogil:
            readable = rh_lists_ids(&self.lists, first, rows, out.shape[1], &out[0, 0])
        return readable


cdef bint is_id_lists(const ArrowSchema *schema) except -1:
    if not (<bytes>schema.format).startswith((b"+w:", b"+l", b"+L")) or schema.n_children != 1:
        return False
    return schema.children[0].dictionary == NULL and <bytes>schema.children[0].format in CODE_WIDTHS


cdef IdLists taken_lists(const ArrowSchema *schema, ArrowArray *array):
    cdef IdLists column = IdLists()
    cdef rh_id_lists *lists = &column.lists
    cdef bytes layout = schema.format, item = schema.children[0].format
    column.array, array.release = array[0], NULL
    cdef const ArrowArray *items = column.array.children[0]
    lists.offset, lists.item_offset = column.array.offset, items.offset
    lists.valid = <const uint8_t *>column.array.buffers[0] if column.array.null_count else NULL
    lists.valid_items = <const uint8_t *>items.buffers[0] if items.null_count else NULL
    lists.items, lists.item_bytes, lists.signed_items = items.buffers[1], CODE_WIDTHS[item], item.islower()
    if layout.startswith(b"+w:"):
        lists.width = int(layout[3:])
    else:
        lists.places, lists.wide_places = column.array.buffers[1], layout == b"+L"
    return column


cdef bint is_text(const ArrowSchema *schema) except -1:
    if schema.dictionary == NULL:
        return <bytes>schema.format in TEXT_LAYOUTS
    return <bytes>schema.format in CODE_WIDTHS and <bytes>schema.dictionary.format in TEXT_LAYOUTS


cdef int point_at(rh_column *column, const ArrowSchema *schema, const ArrowArray *array) except -1:
    column.rows, column.offset = array.length, array.offset
    column.valid = <const uint8_t *>array.buffers[0] if array.null_count else NULL
    column.places = array.buffers[1]
    if schema.dictionary != NULL:
        column.layout, column.width = RH_CODES, CODE_WIDTHS[<bytes>schema.format]
        return 0
    column.layout = <rh_layout>TEXT_LAYOUTS[<bytes>schema.format]
    column.buffers = <const char *const *>array.buffers + 2
    column.bytes = ""
    if column.layout != RH_VIEWS and array.buffers[2] != NULL:
        column.bytes = <const char *>array.buffers[2]
    return 0


cdef object taken(const ArrowSchema *schema, ArrowArray *array):
    """Takes over an array of text or of lists, which is released when the result is."""
    if is_id_lists(schema):
        return taken_lists(schema, array)
    cdef Texts texts = Texts()
    texts.array, array.release = array[0], NULL
    point_at(&texts.column, schema, &texts.array)
    if schema.dictionary != NULL:
        point_at(&texts.words, schema.dictionary, texts.array.dictionary)
        texts.column.words = &texts.words
    return texts


def from_array(schema_capsule, array_capsule):
    """What `__arrow_c_array__` gave, or None if it is neither text nor lists of integers."""
    cdef ArrowSchema *schema = <ArrowSchema *>PyCapsule_GetPointer(schema_capsule, "arrow_schema")
    cdef ArrowArray *array = <ArrowArray *>PyCapsule_GetPointer(array_capsule, "arrow_array")
    if schema.release == NULL or array.release == NULL:
        raise PokerError("this Arrow array has already been read")
    return taken(schema, array) if is_text(schema) or is_id_lists(schema) else None


cdef int check_stream(ArrowArrayStream *stream, int status) except -1:
    if status == 0:
        return 0
    cdef const char *reason = stream.get_last_error(stream)
    raise PokerError(f"the Arrow stream failed: {status if reason == NULL else reason.decode('utf-8', 'replace')}")


def from_stream(capsule):
    """The chunks that `__arrow_c_stream__` gave, or None if they are neither text nor lists of integers."""
    cdef ArrowArrayStream *stream = <ArrowArrayStream *>PyCapsule_GetPointer(capsule, "arrow_array_stream")
    cdef ArrowSchema schema
    cdef ArrowArray array
    if stream.release == NULL:
        raise PokerError("this Arrow stream has already been read")
    check_stream(stream, stream.get_schema(stream, &schema))
    try:
        if not is_text(&schema) and not is_id_lists(&schema):
            return None
        chunks = []
        while True:
            check_stream(stream, stream.get_next(stream, &array))
            if array.release == NULL:
                return chunks
            chunks.append(taken(&schema, &array))
    finally:
        schema.release(&schema)


def from_fixed(const uint8_t[:, ::1] rows not None):
    """Rows of bytes, padded with zeros."""
    cdef Texts texts = Texts()
    texts.lender = rows
    texts.column.layout, texts.column.rows, texts.column.width = RH_FIXED, rows.shape[0], rows.shape[1]
    texts.column.bytes = <const char *>&rows[0, 0]
    return texts


def from_wide(const uint32_t[:, ::1] rows not None):
    """Rows of code points, padded with zeros."""
    cdef Texts texts = Texts()
    texts.make_places(rows.shape[0] + 1)
    texts.own_bytes = <char *>malloc(4 * rows.shape[0] * rows.shape[1] + 1)
    if texts.own_bytes == NULL:
        raise MemoryError
    with nogil:
        rh_encode(&rows[0, 0], rows.shape[0], rows.shape[1], texts.own_bytes, texts.own_places)
    texts.column.layout, texts.column.rows, texts.column.bytes = RH_OFFSETS_64, rows.shape[0], texts.own_bytes
    return texts


def from_list(items):
    """Texts given as bytes, or None where one is missing."""
    cdef Texts texts = Texts()
    cdef list cells = list(items)
    cdef bytes joined = b"".join(filter(None, cells))
    cdef bytearray valid = bytearray(len(cells) // 8 + 1)
    cdef Py_ssize_t row
    texts.make_places(len(cells) + 1)
    texts.own_places[0] = 0
    for row in range(len(cells)):
        texts.own_places[row + 1] = texts.own_places[row]
        if cells[row] is not None:
            texts.own_places[row + 1] += len(<bytes?>cells[row])
            valid[row // 8] |= 1 << row % 8
    texts.lender = joined, valid
    texts.column.layout, texts.column.rows, texts.column.bytes = RH_OFFSETS_64, len(cells), joined
    texts.column.valid = <const uint8_t *><char *>valid
    return texts


def from_codes(const int32_t[::1] codes not None, Texts words not None):
    """For each code, that row of `words`. Any other code is a missing text."""
    cdef Texts texts = Texts()
    require(words.column.layout != RH_CODES)
    texts.lender = codes, words
    texts.column.layout, texts.column.rows, texts.column.width = RH_CODES, codes.shape[0], 4
    texts.column.places, texts.column.words = &codes[0], &words.column
    return texts


def from_lines(bytes block not None, bint trim=True):
    """Each line."""
    cdef Texts texts = Texts()
    cdef size_t length = len(block)
    texts.make_places(2 * count_lines(block) + 2)
    texts.lender = block
    texts.column.layout, texts.column.bytes = RH_SPANS, block
    with nogil:
        texts.column.rows = rh_split_lines(texts.column.bytes, length, trim, texts.own_places)
    return texts


def count_lines(bytes block not None):
    """How many line ends there are."""
    return rh_count_lines(block, len(block))


def find_records(bytes block not None, char delimiter, bint padded):
    """The fields of `rh_records`. A delimiter of 0 means that quotes are nothing special."""
    cdef const char *text = block
    cdef size_t length = len(block)
    cdef rh_records found
    with nogil:
        found = rh_find_records(text, length, delimiter, padded)
    return found.first, found.last, found.quote, found.runaway


def join(fields, bytes end not None=b"", char delimiter=0, const uint8_t[::1] keep=None):
    """Each row of the fields, which are (bytes before, texts, style), as one text."""
    cdef tuple held = tuple(map(tuple, fields))
    require(len(held) > 0)
    cdef size_t count = len(held), rows = len(held[0][1])
    require(keep is None or <size_t>keep.shape[0] == rows)
    cdef const uint8_t *kept = NULL
    if keep is not None:
        kept = &keep[0]
    cdef rh_cell last = rh_cell(end, len(end))
    cdef bytes before
    cdef Texts texts, joined = Texts()
    joined.make_places(rows + 1)
    cdef rh_field *listed = <rh_field *>malloc(count * sizeof(rh_field))
    if listed == NULL:
        raise MemoryError
    try:
        for place, (before, texts, style) in enumerate(held):
            require(before is not None and texts is not None and texts.column.rows == rows)
            listed[place] = rh_field(rh_cell(before, len(before)), &texts.column, <rh_style><int>style)
        with nogil:
            joined.own_bytes = rh_join(listed, count, last, delimiter, rows, kept, joined.own_places)
    finally:
        free(listed)
    if joined.own_bytes == NULL:
        raise MemoryError
    joined.column.layout, joined.column.rows, joined.column.bytes = RH_OFFSETS_64, rows, joined.own_bytes
    return joined


def narrow(const uint8_t[::1] numbers not None, size_t width, uint8_t[::1] out not None):
    """Copies integers of `width` bytes into single bytes, and says whether all of them fitted."""
    cdef bint fitted
    require(width in (2, 4, 8) and <size_t>numbers.shape[0] == width * out.shape[0])
    with nogil:
        fitted = rh_narrow(&numbers[0], out.shape[0], width, &out[0])
    return fitted


cdef enum:
    SLOT_BITS = 16
    SLOTS = 1 << SLOT_BITS


@cython.final
cdef class Numbering:
    """Numbers scores from 1, in the order that they are first seen. A ranking has under 15,000 different scores."""

    cdef uint64_t *slots  # Each is a number above a score, or 0.
    cdef readonly list seen

    def __cinit__(self):
        self.seen = []
        self.slots = <uint64_t *>calloc(SLOTS, 8)
        if self.slots == NULL:
            raise MemoryError

    def __dealloc__(self):
        free(self.slots)

    def number(self, const uint32_t[::1] scores not None, int32_t[::1] out not None):
        cdef Py_ssize_t row
        cdef uint32_t score, slot
        require(scores.shape[0] == out.shape[0])
        for row in range(scores.shape[0]):
            score = scores[row]
            slot = (score * <uint64_t>0x9e3779b97f4a7c15ULL) >> (64 - SLOT_BITS)
            while self.slots[slot] and <uint32_t>self.slots[slot] != score:
                slot = (slot + 1) % SLOTS
            if not self.slots[slot]:
                require(len(self.seen) < SLOTS // 2)
                self.seen.append(score)
                self.slots[slot] = <uint64_t>len(self.seen) << 32 | score
            out[row] = self.slots[slot] >> 32
