// A library that is loaded at run time, so that one program serves machines
// with and without it. It stays loaded, as a driver's threads outlive its
// users.

#ifndef TILEPROOF_RUNTIME_SHARED_LIBRARY_H_
#define TILEPROOF_RUNTIME_SHARED_LIBRARY_H_

#include <dlfcn.h>

#include <string>

#include "absl/status/status.h"

namespace tileproof {

class SharedLibrary {
 public:
  explicit SharedLibrary(const std::string& path)
      : handle_(dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL)) {
    if (handle_ == nullptr) status_ = absl::UnavailableError(dlerror());
  }

  template <typename Function>
  void Bind(Function*& function, const char* symbol) {
    if (!status_.ok()) return;
    function = reinterpret_cast<Function*>(dlsym(handle_, symbol));
    if (function == nullptr) status_ = absl::UnavailableError(dlerror());
  }

  // The first failure to load or to bind. Nothing is bound after it.
  const absl::Status& status() const { return status_; }

 private:
  void* handle_;
  absl::Status status_;
};

}  // namespace tileproof

#endif  // TILEPROOF_RUNTIME_SHARED_LIBRARY_H_
