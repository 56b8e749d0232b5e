/* Polynomials and digit sums modulo N. Promela's integers have 32 bits, so the cubes are in C. */
int x = 1;
#define CUBE(c) :: c_code { now.x = ((long) now.x * now.x % N * now.x + c) % N; }
#define DIGITS (x%10 + x/10%10 + x/100%10 + x/1000%10 + x/10000%10 + x/100000%10 + x/1000000%10)
active proctype step() {
end: do
  CUBE(1)
  CUBE(2)
  :: d_step { x = (3 * x + DIGITS) % N }
  :: d_step { x = (x + 1) % N }
  od
}
