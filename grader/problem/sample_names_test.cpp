#include "problem/sample_names.hpp"

#include "base/testing.hpp"

namespace grader::problem {
namespace {

TEST(SampleNames, TheFirstWordOfTheNameOrOfAFolderDecides) {
  for (const char* name :
       {"sample", "sample-1", "example2", "01_Sample", "00-sample-01", "SampleInput1", "samples/1",
        "data/Examples/a", "예제1", "예제입력 2", "sum_sample_1", "1000-example"}) {
    EXPECT_TRUE(is_sample_name(name, {"sum", "1000"})) << name;
  }
  for (const char* name :
       {"counterexample", "resample", "sampler", "down_sample", "counter-example", "big/1", "sum",
        "secret/sample-1", "Hidden/example/1", "sample/hidden/1", "sample-hidden-3", "반례제거"}) {
    EXPECT_FALSE(is_sample_name(name, {"sum", "1000"})) << name;
  }
}

TEST(SampleNames, TheProblemsOwnNameDoesNotCount) {
  EXPECT_FALSE(is_sample_name("sample_mean_7", {"sample-mean"}));
  EXPECT_TRUE(is_sample_name("sample_mean_sample_1", {"sample-mean"}));
  EXPECT_TRUE(is_sample_name("secret_santa_sample", {"Secret Santa"}));
}

}  // namespace
}  // namespace grader::problem
