#include <langspan/report/detail/report_impl.hpp>
