# cython: auto_pickle=False
"""Named tuples that are quick to make.

`Layer(30, (0, 2))` normally runs a `__new__` that is written in Python, and a deal makes some thirty such tuples. After
`make_quickly(Layer)`, the same call fills in the same tuple from C. The class is otherwise as it was.
"""

from cpython.object cimport PyObject
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SET_ITEM


cdef extern from "Python.h":
    ctypedef struct PyTypeObject:
        object (*tp_new)(PyTypeObject *, PyObject *, PyObject *)
        void *tp_vectorcall

    PyTypeObject PyTuple_Type
    Py_ssize_t PyVectorcall_NARGS(size_t flagged_count)


cdef class _Fields:
    cdef Py_ssize_t required
    cdef tuple defaults


cdef dict fields_of = {}


def make_quickly(*classes):
    """From now on, C makes these named tuples whenever their fields are given by position."""
    for cls in classes:
        fields = _Fields()
        fields.defaults = tuple(cls._field_defaults.values())
        fields.required = len(cls._fields) - len(fields.defaults)
        fields_of[cls] = fields
        # Python calls this in place of `__new__`. A subclass does not inherit it.
        (<PyTypeObject *>cls).tp_vectorcall = <void *>make


cdef object make(object cls, PyObject **given, size_t flagged_count, PyObject *keywords):
    cdef _Fields fields = fields_of[cls]
    cdef Py_ssize_t count = PyVectorcall_NARGS(flagged_count), size = fields.required + len(fields.defaults), place
    if keywords != NULL or not fields.required <= count <= size:
        named = {name: <object>given[place] for place, name in enumerate(<tuple>keywords, count)} if keywords else {}
        return cls.__new__(cls, *[<object>given[place] for place in range(count)], **named)
    values = PyTuple_New(size)
    for place in range(size):
        value = <object>given[place] if place < count else fields.defaults[place - fields.required]
        Py_INCREF(value)
        PyTuple_SET_ITEM(values, place, value)
    arguments = (values,)
    return PyTuple_Type.tp_new(<PyTypeObject *>cls, <PyObject *>arguments, NULL)
