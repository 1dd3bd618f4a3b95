#include "io/matrix_text.hpp"

#include "io/scenes.hpp"
#include "support/catch.hpp"

namespace motes::test {

TEST_CASE("A square of numbers reads alike however it was printed, pasted or as a file") {
  const std::vector<double> expected{1, -0.5, 0, 0.25, 0.3, -1, 0, 0.7, 2};
  const std::vector<std::string> prints{
      // People and spreadsheets
      "1 ,-0.5 ,0\n0.25 ,0.3 ,-1\n0 ,0.7 ,2", "1, -0.5, 0,\n.25,\t.3, -1,\n0 , .7 , 2",
      "Rules for 3 species, take 2\n\n1\t-0.5 0\n0.25 0.3\t\t-1\n0 0.7 2\nThe end",
      "\uFEFFsep=;\r\n;;;\r\n;1;\u22120,5;0\r\n;0,25;0,3;-1\r\n;0;0,7;2\r\n",
      "\tType 1\tType 2\tType 3\nType 1\t1\t-0,5\t0\nType 2\t0,25\t0,3\t-1\nType 3\t0\t0,7\t2",
      "1\u00A0-0.5\u00A00\n0.25 0.3 -1\n0 0.7 2",
      "red: 1 -0.5 0\nlight green: 0.25 0.3 -1\nblue: 0 0.7 2",
      // NumPy, PyTorch and Python
      "[[ 1.   -0.5   0.  ]\n [ 0.25  0.3  -1.  ]\n [ 0.    0.7   2.  ]]",
      "[[ 1.e+00 -5.e-01\n   0.e+00]\n [ 2.5e-01  3.e-01\n  -1.e+00]\n [ 0.  7.e-01\n   2.]]",
      "array([[ 1. , -0.5,  0. ],\n [ 0.25,  0.3, -1. ],\n [ 0. ,  0.7,  2. ]], dtype=float32)",
      "tensor([[1, -0.5, 0], [0.25, 0.3, -1], [0, 0.7, 2]], device='cuda:0')",
      "m = [\n  [1, -0.5, 0],  # red (1, 2)\n  [0.25, 0.3, -1],\n  [0, 0.7, 2,],\n]",
      "((1, np.float64(-0.5), 0), (0.25, 0.3, np.int64(-1)), (0, 0.7, 2))",
      "# 3 3 3\n1.0e+00 -5.0e-01 0.0e+00\n2.5e-01 3.0e-01 -1.0e+00\n0.0e+00 7.0e-01 2.0e+00\n",
      "- [1, -0.5, 0]\n- [0.25, 0.3, -1]\n- [0, 0.7, 2]",
      // pandas
      ",red,green,blue\nred,1.0,-0.5,0.0\ngreen,0.25,0.3,-1.0\nblue,0.0,0.7,2.0",
      ",0,1,2\n0,1.0,-0.5,0.0\n1,0.25,0.3,-1.0\n2,0.0,0.7,2.0",
      "0,1,2\n1.0,-0.5,0.0\n0.25,0.3,-1.0\n0.0,0.7,2.0",
      "0,1.0,-0.5,0.0\n1,0.25,0.3,-1.0\n2,0.0,0.7,2.0",
      "   x    y  z\n0  1 -0.5  0\n1  0.25 0.3 -1\n2  0  0.7  2\n\n[3 rows x 3 columns]",
      ("|    | 0 | 1 | 2 |\n|:--|--:|--:|--:|\n| a | 1 | -0.5 | 0 |\n| b | 0.25 | 0.3 | -1 |\n"
       "| c | 0 | 0.7 | 2 |"),
      // MATLAB, R, Julia and LaTeX
      "A = [1 -0.5 0; 0.25 0.3 -1; 0 0.7 2];",
      "A = [1,-0.5, ...\n 0 % red\n 0.25,0.3,-1;\n 0,0.7,2]", "1 -0.5 0; 0.25 0.3 -1; 0 0.7 2",
      "A =\n\n   1.0e-03 *\n\n   1000   -500   0\n   250   300   -1000\n   0   700   2000\n",
      "     [,1] [,2] [,3]\n[1,] 1.00 -0.5    0\n[2,] 0.25  0.3   -1\n[3,] 0.00  0.7    2",
      "3\u00D73 Matrix{Float64}:\n 1.0   -0.5   0.0\n 0.25   0.3  -1.0\n 0.0    0.7   2.0",
      R"($\begin{bmatrix} 1 & -0.5 & 0 \\ 0.25 & 0.3 & -1 \\ 0 & 0.7 & 2 \end{bmatrix}$)",
      // C and its relatives
      "{{1, -0.5, 0}, {0.25, 0.3, -1}, {0, 0.7, 2}}",
      ("// rules\nfloat m[3][3] = {\n {1.f, -.5f, 0}, /* 1, 2 */\n {0.25f, 0.3f, -1},\n {0, 0.7F, "
       "2},\n};"),
      "double m[9] = {\n 1, -0.5, 0,\n 0.25, 0.3, -1,\n 0, 0.7, 2\n};",
      "var m = new double[3,3] {{1, -0.5, 0}, {0.25, 0.3, -1}, {0, 0.7, 2}};",
      "m << 1, -0.5, 0,\n     0.25, 0.3, -1,\n     0, 0.7, 2;"};
  for (const std::string& text : prints) {
    INFO(text);
    CHECK(parse_matrix_text(text).cells() == expected);
    CHECK(Matrix(parse_document("m.txt", text).scene.params["matrix"]).cells() == expected);
  }
}

TEST_CASE("A comma is a decimal mark only where something else separates the numbers") {
  CHECK(parse_matrix_text("1 ,2\n3 ,4").cells() == std::vector<double>{1, 2, 3, 4});
  CHECK(parse_matrix_text("1\t,2\n3\t,4").cells() == std::vector<double>{1, 2, 3, 4});
  CHECK(parse_matrix_text("1, 2\n3, 4").cells() == std::vector<double>{1, 2, 3, 4});
  CHECK(parse_matrix_text("[1,2;3,4]").cells() == std::vector<double>{1, 2, 3, 4});
  CHECK(parse_matrix_text("0,5 1\n1,5 2").cells() == std::vector{0.5, 1.0, 1.5, 2.0});
  CHECK(parse_matrix_text(",5\t,25\n,75\t1").cells() == std::vector{0.5, 0.25, 0.75, 1.0});
  CHECK(parse_matrix_text("[[0.5]]").cells() == std::vector{0.5});
}

TEST_CASE("What is no square of numbers is refused with the cause, and never cut to fit") {
  std::string wide;
  for (int i = 0; i < 256; ++i) wide += "1 ";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"1 2\n3 4\n5 6", "3 rows of 2"},
      {"0 1\n2 3\n4 5", "3 rows of 2"},
      {"1 2 3\n2 3 4", "2 rows of 3"},
      {"1,5\t2,5\n1,5\t2,5\n1,5\t2,5\n1,5\t2,5", "4 rows of 2"},
      {"[1, 2, 3, 4]", "1 row of 4"},
      {"[[1, 2, 3],\n [4, 5],\n [7, 8, 9]]", "line 2 has 2 numbers"},
      {"1 2 3\n4 nan 6\n7 8 9", "line 2: entry 2 is \"nan\""},
      {"1 2 3\nO.4 5 6\n7 8 9", "line 2: \"O.4\""},
      {"1 2\n3 x", "line 2: entry 2 is \"x\""},
      {"1,2,3\n4,,6\n7,8,9", "line 2: entry 2 is \"\""},
      {",a,b,c\na,NaN,2,3\nb,4,5,6\nc,7,8,9", "line 2: \"NaN\""},
      {"version 2", "\"version\""},
      {"[[1 2 ... 3]\n ...\n [4 5 ... 6]]", "parts left out"},
      {"0.5 * np.array([[1, 2], [3, 4]])", "formula"},
      {"-[1 2; 3 4]", "formula"},
      {"[1 2; 3 4]'", "formula"},
      {"np.array([[1, 2], [3, 4]]).T", "formula"},
      {",b,a\na,1,2\nb,3,4", "another order"},
      {"1,234\t2\n3\t4", "thousands"},
      {wide + "\n" + wide, "255 species"}};
  for (const auto& [text, cause] : cases) {
    INFO(text);
    CHECK_THROWS_WITH(parse_matrix_text(text), mentions(cause));
  }
}

TEST_CASE("A pasted matrix reads alike from any source") {
  const std::vector<double> expected{0.5, -1, 2, 0};
  for (const char* text :
       {"0.5\t-1\n2\t0\n", "0,5\t-1\r\n2\t0\r\n\r\n", "0,5;-1\n2;0", "0.5,-1\n2,0", "0.5, -1\n2, 0",
        "  0.5  -1\n  2    0\n", "0,5 -1\n2 0", "[[0.5, -1], [2, 0]]"}) {
    INFO(text);
    CHECK(parse_matrix_text(text).cells() == expected);
  }
  CHECK(matrix_text(parse_matrix_text("0.5 -1\n2 0")) == "0.5\t-1\n2\t0\n");
  CHECK_THROWS_WITH(parse_matrix_text("1 2\n3"), mentions("line 2 has 1 numbers"));
  CHECK_THROWS_WITH(parse_matrix_text("1 2"), mentions("square"));
  CHECK_THROWS_WITH(parse_matrix_text("hello"), mentions("must be a number"));
}

}  // namespace motes::test
