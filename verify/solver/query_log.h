// Keeps the queries that Z3 is asked, so that another solver can check them.

#ifndef TILEPROOF_VERIFY_SOLVER_QUERY_LOG_H_
#define TILEPROOF_VERIFY_SOLVER_QUERY_LOG_H_

#include <string>
#include <utility>
#include <vector>

namespace tileproof::prover {

// While it lives, every Solver on its thread adds its queries to `queries`,
// unless that is null. So no proof can leave one out by having its own Solver.
class QueryLog {
 public:
  // `heading` starts each query.
  QueryLog(std::vector<std::string>* queries, std::string heading)
      : queries_(queries),
        heading_(std::move(heading)),
        outer_(std::exchange(current_, queries ? this : nullptr)) {}
  QueryLog(const QueryLog&) = delete;
  QueryLog& operator=(const QueryLog&) = delete;
  ~QueryLog() { current_ = outer_; }

  static QueryLog* Current() { return current_; }
  void Add(const std::string& query) { queries_->push_back(heading_ + query); }

 private:
  static inline thread_local QueryLog* current_ = nullptr;

  std::vector<std::string>* queries_;
  std::string heading_;
  QueryLog* outer_;
};

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_SOLVER_QUERY_LOG_H_
