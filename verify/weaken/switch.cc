// With $WEAKEN_LOG set, each test appends a line to that file for each site
// that it reached: the site, whether it mattered, the test's milliseconds, its
// name.

#include "verify/weaken/switch.h"

#include <cstdlib>
#include <ctime>
#include <fstream>
#include <mutex>
#include <unordered_map>

#include "gtest/gtest.h"

namespace tileproof::weaken {
namespace {

class Recorder : public testing::EmptyTestEventListener {
 public:
  explicit Recorder(const char* path) : log_(path, std::ios::app) {}

  void Note(unsigned site, bool matters) {
    const std::scoped_lock lock(mutex_);
    reached_[site] |= matters;
  }

  void OnTestStart(const testing::TestInfo&) override { start_ = std::clock(); }

  void OnTestEnd(const testing::TestInfo& test) override {
    const auto milliseconds = (std::clock() - start_) * 1000 / CLOCKS_PER_SEC;
    for (const auto [site, matters] : reached_) {
      log_ << site << '\t' << matters << '\t' << milliseconds << '\t'
           << test.test_suite_name() << '.' << test.name() << '\n';
    }
    log_.flush();
    reached_.clear();
  }

 private:
  std::ofstream log_;
  std::mutex mutex_;
  std::unordered_map<unsigned, bool> reached_;
  std::clock_t start_ = 0;
};

Recorder* const kRecorder = []() -> Recorder* {
  const char* path = std::getenv("WEAKEN_LOG");
  if (path == nullptr) return nullptr;
  auto* recorder = new Recorder(path);
  testing::UnitTest::GetInstance()->listeners().Append(recorder);
  return recorder;
}();

const unsigned long kOff = [] {
  const char* site = std::getenv("WEAKEN_SITE");
  return site ? std::strtoul(site, nullptr, 10) : 0;
}();

}  // namespace

bool IsOff(unsigned site) { return site == kOff; }

void Reach(unsigned site, bool matters) {
  if (kRecorder) kRecorder->Note(site, matters);
}

}  // namespace tileproof::weaken
