/* Up or down a ladder of N rungs. */
int rung;
active proctype climb() {
end: do
  :: d_step { rung > 0 -> rung-- }
  :: d_step { rung < N - 1 -> rung++ }
  od
}
