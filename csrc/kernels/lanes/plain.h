/* Lane operations in plain C, for layers with no instruction of their own for them. */
INLINE V pick(V when, V a, V b) { return (when & a) | (~when & b); }
INLINE V larger(V a, V b) { return pick(a > b, a, b); }
INLINE V smaller(V a, V b) { return pick(a < b, a, b); }
INLINE V smaller_unsigned(V a, V b) { return pick((V)((Unsigned)a < (Unsigned)b), a, b); }
INLINE V where_positive(V test, V x) { return (test > 0) & x; }
