#include "bindings.hpp"

namespace referee::python {
namespace {

// Python limits the digits that it converts, but only in base 10.
constexpr int kBase = 16;

nanobind::object checked(PyObject* made) {
  if (made == nullptr) throw nanobind::python_error();
  return nanobind::steal(made);
}

}  // namespace

mpz_class big_integer(nanobind::handle number) {
  // In base 0, GMP reads the "0x".
  return mpz_class(nanobind::str(checked(PyNumber_ToBase(number.ptr(), kBase))).c_str(), 0);
}

nanobind::object python_integer(const mpz_class& number) {
  return checked(PyLong_FromString(number.get_str(kBase).c_str(), nullptr, kBase));
}

}  // namespace referee::python

NB_MODULE(_core, module) {
  referee::python::bind_algorithms(module);
  referee::python::bind_games(module);
}
