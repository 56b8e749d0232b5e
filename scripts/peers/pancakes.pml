/* Prefix reversals of N pancakes, for N up to 10. */
byte c[10] = {0,1,2,3,4,5,6,7,8,9};
byte t, i;  /* both are 0 between steps */
#define TURN(k) :: d_step { k <= N -> \
  do :: i < k/2 -> t = c[i]; c[i] = c[k-1-i]; c[k-1-i] = t; i++ :: else -> break od; t = 0; i = 0 }
active proctype turn() {
end: do
  TURN(2) TURN(3) TURN(4) TURN(5) TURN(6) TURN(7) TURN(8) TURN(9) TURN(10)
  od
}
