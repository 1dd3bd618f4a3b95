#include "motes/params.hpp"

#include "core/text.hpp"
#include "models/registry.hpp"
#include "motes/matrix.hpp"
#include "support/catch.hpp"

namespace motes::test {

TEST_CASE("A refused value names the key, what was found and what is allowed") {
  Params params(model_named("life").info().params);
  CHECK_THROWS_WITH(params.set("friction_decay", 1.5),
                    "friction_decay is 1.5, but must be a number from 0 to 1");
  CHECK_THROWS_WITH(params.set("count", 2.5), mentions("whole number from 0 to 33554432"));
  CHECK_THROWS_WITH(params.set("keep_density", 1), mentions("true or false"));
  CHECK_THROWS_WITH(params.set("law", "tnet"), mentions("one of lj_sine, tent, flat"));
  CHECK_THROWS_WITH(params.set("cuont", 5), mentions("did you mean \"count\""));
  CHECK_THROWS_WITH(params.set("matrix", Value::List{Value::List{1, 2}, Value::List{3, "x"}}),
                    mentions("matrix[1][1] is \"x\""));
  CHECK_THROWS_WITH(params.set("matrix", Value::List{Value::List{1, 2}, Value::List{3}}),
                    mentions("matrix[1] is a list of 1"));
  CHECK(params == Params(params.table()));
}

TEST_CASE("Several changes apply together or not at all") {
  Params params(model_named("lar").info().params);
  CHECK_THROWS(params.set(std::vector<Change>{{"count", 5}, {"lead", 1e9}}));
  CHECK(params["count"].integer() == 800);
  params.set(std::vector<Change>{{"layout", " DISC"}, {"view.background", "#aabbcc"}});
  CHECK(params["layout"].text() == "disc");
  CHECK(params["view.background"].text() == "#AABBCC");
}

TEST_CASE("Every parameter has a label, help and a slider within its limits") {
  for (const Model* model : all_models()) {
    for (const Param& param : model->info().params) {
      INFO(model->info().name << ": " << param.key);
      CHECK(!param.label.empty());
      CHECK(param.label.find('_') == std::string::npos);
      CHECK(param.help.ends_with('.'));
      if (param.slider.max == param.slider.min) continue;
      CHECK(param.slider.min >= param.limits.min);
      CHECK(param.slider.max <= param.limits.max);
      if (param.logarithmic) CHECK(param.slider.min > 0);
    }
  }
}

TEST_CASE("Numbers are read as people type them") {
  CHECK(parse_number(" +.5 ") == 0.5);
  CHECK(parse_number("\u22122E3") == -2000);
  for (const char* text : {"", "1 2", "nan", "inf", "1e999", "+-1", "0x10"})
    CHECK_FALSE(parse_number(text).has_value());
}

TEST_CASE("Matrix operations") {
  const Matrix matrix(Value::List{Value::List{1, 0.1}, Value::List{0.2, -4}});
  CHECK(matrix.transposed().cells() == std::vector<double>{1, 0.2, 0.1, -4});
  CHECK(matrix.negated().cells() == std::vector<double>{-1, -0.1, -0.2, 4});
  CHECK(matrix.symmetrized().cells() == std::vector<double>{1, 0.15, 0.15, -4});
  CHECK(matrix.without(0).cells() == std::vector<double>{-4});
}

}  // namespace motes::test
