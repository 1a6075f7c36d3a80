#include "web/site.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <cerrno>
#include <cstring>

#include "text/error.hpp"

namespace referee::web {

void serve(const Site& site) {
  // The HTTP library and its own libraries take 4 ms to load, which no other command should pay.
  void* const module = ::dlopen("referee-http.so", RTLD_NOW);
  void* const listen = module != nullptr ? ::dlsym(module, "referee_listen") : nullptr;
  if (listen == nullptr)
    throw text::InputError(fmt::format("this installation is not whole: {}", ::dlerror()));
  if (!reinterpret_cast<Listen*>(listen)(site)) {
    throw text::InputError(fmt::format("cannot listen on port {}: {}; --port chooses another",
                                       site.port, std::strerror(errno)));
  }
}

}  // namespace referee::web
