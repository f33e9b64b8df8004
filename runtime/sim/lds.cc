#include "runtime/sim/lds.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <deque>
#include <optional>
#include <string_view>

#include "absl/strings/str_format.h"
#include "runtime/sim/fault.h"
#include "runtime/sim/lanes.h"

namespace tileproof::sim {
namespace {

constexpr uint64_t kAllReaders = LowBits(Lds::kMaxWaves);
constexpr uint64_t Reader(int wave) { return uint64_t{1} << wave; }
constexpr uint64_t Writer(int wave) { return Reader(Lds::kMaxWaves + wave); }

Fault Race(std::string_view verb, uint64_t address, uint64_t rivals, int lane) {
  const int rival = std::countr_zero(rivals);
  return {Check::kLdsRace,
          absl::StrFormat("%s LDS address %d, which wave %d %s, with no "
                          "s_waitcnt and s_barrier between the two",
                          verb, address, rival % Lds::kMaxWaves,
                          rival < Lds::kMaxWaves ? "reads" : "writes"),
          lane};
}

}  // namespace

void Lds::Reset(uint32_t size) {
  bytes_.resize(size);
  initialised_.assign(size, 0);
  users_.assign(size, 0);
  for (std::deque<InFlight>& accesses : in_flight_) accesses.clear();
}

template <int kBytes>
std::optional<Fault> Lds::LoadLanes(int wave, Transfer& transfer) {
  for (int lane : LanesOf(transfer.lanes)) {
    const uint64_t address = transfer.address[lane];
    Users* users = &users_[address];
    Users rivals = 0;
    for (int i = 0; i < kBytes; ++i) rivals |= users[i];
    rivals &= ~(kAllReaders | Writer(wave));
    if (rivals != 0) return Race("reads", address, rivals, lane);

    constexpr auto kAllSet = [] {
      std::array<uint8_t, kBytes> ones;
      ones.fill(1);
      return ones;
    }();
    if (std::memcmp(&initialised_[address], kAllSet.data(), kBytes) != 0) {
      return Fault{
          Check::kUninitialised,
          absl::StrFormat(
              "reads %d bytes at LDS address %d, not all of which were "
              "written by this wave or before a barrier",
              kBytes, address),
          lane};
    }
    for (int i = 0; i < kBytes; ++i) users[i] |= Reader(wave);
    std::memcpy(&transfer.data[lane], &bytes_[address], kBytes);
  }
  return std::nullopt;
}

template <int kBytes>
std::optional<Fault> Lds::StoreLanes(int wave, const Transfer& transfer) {
  for (int lane : LanesOf(transfer.lanes)) {
    const uint64_t address = transfer.address[lane];
    const auto* data = reinterpret_cast<const uint8_t*>(&transfer.data[lane]);
    Users* users = &users_[address];
    Users rivals = 0;
    for (int i = 0; i < kBytes; ++i) {
      rivals |=
          users[i] & (bytes_[address + i] == data[i] ? kAllReaders : ~Users{0});
    }
    rivals &= ~(Reader(wave) | Writer(wave));
    if (rivals != 0) return Race("writes", address, rivals, lane);
    for (int i = 0; i < kBytes; ++i) users[i] |= Writer(wave);
    std::memset(&initialised_[address], 1, kBytes);
    std::memcpy(&bytes_[address], data, kBytes);
  }
  for (int lane : LanesOf(transfer.lanes)) {
    if (std::memcmp(&bytes_[transfer.address[lane]], &transfer.data[lane],
                    kBytes) != 0) {
      return Fault{
          Check::kLdsRace,
          absl::StrFormat(
              "another lane writes a different value to LDS address %d",
              transfer.address[lane]),
          lane};
    }
  }
  return std::nullopt;
}

std::optional<Fault> Lds::Load(Origin origin, Transfer& transfer) {
  if (std::optional<Fault> fault = CheckBounds(transfer)) return fault;
  PutInFlight(origin, Reader(origin.wave), transfer);
  return WithConstantSize(transfer.bytes, [&]<int kBytes> {
    return LoadLanes<kBytes>(origin.wave, transfer);
  });
}

std::optional<Fault> Lds::Store(Origin origin, const Transfer& transfer) {
  if (std::optional<Fault> fault = CheckBounds(transfer)) return fault;
  PutInFlight(origin, Writer(origin.wave), transfer);
  return WithConstantSize(transfer.bytes, [&]<int kBytes> {
    return StoreLanes<kBytes>(origin.wave, transfer);
  });
}

void Lds::Complete(Origin origin) {
  std::deque<InFlight>& accesses = in_flight_[origin.wave];
  while (!accesses.empty() && accesses.front().number <= origin.number)
    accesses.pop_front();
}

void Lds::PassBarrier() {
  std::ranges::fill(users_, 0);
  for (const std::deque<InFlight>& accesses : in_flight_) {
    for (const InFlight& access : accesses) {
      for (int lane : LanesOf(access.lanes)) {
        for (int i = 0; i < access.bytes; ++i)
          users_[access.address[lane] + i] |= access.user;
      }
    }
  }
}

std::optional<Fault> Lds::CheckBounds(const Transfer& transfer) const {
  for (int lane : LanesOf(transfer.lanes)) {
    if (transfer.address[lane] + transfer.bytes > bytes_.size()) {
      return Fault{
          Check::kOutOfBounds,
          absl::StrFormat(
              "%d bytes at LDS address %d, but the workgroup has %d bytes",
              transfer.bytes, transfer.address[lane], bytes_.size()),
          lane};
    }
  }
  return std::nullopt;
}

void Lds::PutInFlight(Origin origin, Users user, const Transfer& transfer) {
  if (origin.number > max_in_flight_)
    Complete({origin.wave, origin.number - max_in_flight_});
  InFlight& access = in_flight_[origin.wave].emplace_back(
      origin.number, user, transfer.lanes, transfer.bytes);
  std::ranges::copy(transfer.address, access.address.begin());
}

}  // namespace tileproof::sim
