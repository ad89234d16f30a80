#pragma once

#include <climits>
#include <cstdint>
#include <mpi.h>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <langspan/core/limits.hpp>

namespace langspan::cli {

/// This process among the others. A call that fails ends the whole job, as MPI does by default.
class World {
 public:
  World() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
    allows_threads_ = provided >= MPI_THREAD_SERIALIZED;
  }
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World() { MPI_Finalize(); }

  [[nodiscard]] int rank() const { return rank_; }
  [[nodiscard]] int size() const { return size_; }
  /// Whether other threads than the first may make calls, one at a time.
  [[nodiscard]] bool allows_threads() const { return allows_threads_; }
  /// What this rank has contributed to exchanges.
  [[nodiscard]] std::uint64_t bytes_sent() const { return bytes_sent_; }

  [[nodiscard]] static int ranks_on_this_machine() {
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    int count = 1;
    MPI_Comm_size(machine, &count);
    MPI_Comm_free(&machine);
    return count;
  }

  template <class Value>
    requires std::is_trivially_copyable_v<Value>
  std::vector<Value> gather(const Value& own) {
    std::vector<Value> all(static_cast<std::size_t>(size_));
    MPI_Allgather(&own, sizeof own, MPI_BYTE, all.data(), sizeof own, MPI_BYTE, MPI_COMM_WORLD);
    bytes_sent_ += sizeof own;
    return all;
  }

  std::vector<std::string> gather_bytes(const std::string& own) {
    std::vector<std::string> all;
    for (const std::size_t size : gather(own.size())) {
      const int sender = static_cast<int>(all.size());
      std::string& bytes = all.emplace_back(sender == rank_ ? own : std::string(size, '\0'));
      MPI_Bcast(bytes.data(), count_of_bytes(bytes), MPI_BYTE, sender, MPI_COMM_WORLD);
    }
    bytes_sent_ += own.size();
    return all;
  }

  /// Returns only once the first rank takes the bytes, so they never pile up there.
  void send_to_first(std::string_view bytes) {
    MPI_Ssend(bytes.data(), count_of_bytes(bytes), MPI_BYTE, 0, 0, MPI_COMM_WORLD);
    bytes_sent_ += bytes.size();
  }

  [[nodiscard]] static std::string receive(int sender) {
    MPI_Status status;
    MPI_Probe(sender, 0, MPI_COMM_WORLD, &status);
    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    std::string bytes(static_cast<std::size_t>(size), '\0');
    MPI_Recv(bytes.data(), size, MPI_BYTE, sender, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return bytes;
  }

 private:
  static int count_of_bytes(std::string_view bytes) {
    constexpr Limit message_limit{.what = "bytes in one message between ranks",
                                  .most = INT_MAX,
                                  .advice = "learn on shards and merge them"};
    message_limit.require(bytes.size());
    return static_cast<int>(bytes.size());
  }

  int rank_ = 0;
  int size_ = 1;
  bool allows_threads_ = false;
  std::uint64_t bytes_sent_ = 0;
};

}  // namespace langspan::cli
