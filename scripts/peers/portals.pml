/* Two walkers among N rooms. The exits are worked out here, where the puzzle lists a move for each. */
short a, b;
#define WALK(x) :: d_step { x = (x + 1) % N } :: d_step { x = (7 * x + 3) % N }
active proctype walk() {
end: do
  WALK(a) WALK(b)
  od
}
