/* A head walks along a tape of N bits and flips them. */
int tape; byte head;
active proctype walk() {
end: do
  :: d_step { head > 0 -> head-- }
  :: d_step { head < N - 1 -> head++ }
  :: d_step { tape = tape ^ (1 << head) }
  od
}
