#pragma once

#include <stdexcept>

namespace langspan {

/// Base of everything that the library throws. The message is meant for the user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The data, a saved model or an argument is malformed.
class InputError : public Error {
 public:
  using Error::Error;
};

/// The job is larger than one of the limits in docs/limits.md.
class LimitError : public Error {
 public:
  using Error::Error;
};

/// The caller asked a long run to stop.
class Cancelled : public Error {
 public:
  Cancelled() : Error("cancelled") {}
};

}  // namespace langspan
