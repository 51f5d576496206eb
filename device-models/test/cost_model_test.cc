#include "eccwsn/crypto/dry_run.h"
#include "eccwsn/device/cost_model.h"
#include "folder.h"

namespace eccwsn::device::test {
namespace {

using crypto::Operation;
using crypto::OperationKind;
using crypto::Scheme;

using Costs = Folder;

Operation operation(OperationKind kind, std::vector<Operation> parts = {}, size_t input_bytes = 0)
{
    Operation work;
    work.kind = kind;
    work.parts = std::move(parts);
    work.input_bytes = input_bytes;
    return work;
}

Operation sealing(const Scheme& scheme)
{
    for (const auto& done : crypto::dry_run(scheme, 32, 1).steps) {
        if (done.call == crypto::Call::seal) return done.step.work;
    }
    return {};
}

TEST_F(Costs, ACalibratedProcessorPricesEveryPrimitiveOnce)
{
    const Device micaz = load_device("micaz");
    const auto scheme = Scheme::parse("ecies:secp192r1");
    const Operation work = sealing(scheme);
    const double cycles = load_calibration(micaz.mcu).prices(scheme).value_or(Prices{}).cycles(work.total());

    const CostModel model(micaz, scheme);
    const Cost cost = model.price(work);
    EXPECT_GT(cost.cycles, 1e6);
    EXPECT_NEAR(cost.cycles, cycles, 1e-3);
    EXPECT_NEAR(cost.time_s, cycles / 7'372'800, 1e-9);
    EXPECT_NEAR(cost.charge_c, cost.time_s * 8e-3, 1e-12);
    EXPECT_EQ(cost.provenance, Provenance::measured);
    EXPECT_TRUE(model.notes().empty());
    EXPECT_TRUE(model.security(scheme.security()).constant_time);
}

TEST_F(Costs, AGatewayComputesInNoTimeAndEverythingFits)
{
    const auto scheme = Scheme::parse("ecies:secp192r1:m-ary:q=1000");
    const Cost cost =
        CostModel(load_device("gateway"), scheme).price(sealing(Scheme::parse("ecies:secp192r1")));
    EXPECT_EQ(cost.time_s, 0);
    EXPECT_EQ(cost.charge_c, 0);
}

TEST_F(Costs, WhatDoesNotFitIsRefusedWithTheSizes)
{
    EXPECT_TRUE(refuses(
        [] { CostModel(load_device("micaz"), Scheme::parse("ecies:secp192r1:m-ary:q=1000")); },
        {"ecies:secp192r1:m-ary:q=1000 needs", "flash", "micaz has 128 kB", "16 kB", "m-ary-binary"}));
}

TEST_F(Costs, ASchemeFitsToTheByteBesideTheOperatingSystem)
{
    const auto scheme = Scheme::parse("ecdh:secp192r1");
    Device device = load_device("micaz");
    const Footprint needed = CostModel(device, scheme).footprint().value_or(Footprint{});
    device.mcu.os_ram_bytes = device.mcu.ram_bytes - needed.ram_bytes;
    EXPECT_NO_THROW(CostModel(device, scheme));
    ++device.mcu.os_ram_bytes;
    EXPECT_TRUE(refuses([&] { CostModel(device, scheme); }, {"of RAM", "4 kB"}));
}

TEST_F(Costs, EachPeersKeysAreHeldAgainstRam)
{
    using enum crypto::Role;
    const auto scheme = Scheme::parse("ecdh:secp192r1");
    const Device micaz = load_device("micaz");
    const auto ram_bytes = [&](size_t peers) {
        return CostModel(micaz, scheme, responder, 32, peers).footprint().value_or(Footprint{}).ram_bytes;
    };
    // Three session keys with their counters, a counter and a replay window.
    EXPECT_EQ(ram_bytes(5) - ram_bytes(1), 4 * (3 * 20 + 12));
    EXPECT_TRUE(refuses([&] { ram_bytes(199); }, {"of RAM for 199 peers", "fewer peers"}));
    EXPECT_TRUE(
        refuses([&] { CostModel(load_device("nrf52840"), Scheme::parse("ecdh"), responder, 32, 9999); },
                {"of RAM for 9999 peers"}));

    const CostModel sensor(micaz, scheme);
    EXPECT_NO_THROW(sensor.require_room_for(3, 2));
    EXPECT_TRUE(refuses([&] { sensor.require_room_for(30, 20); }, {"of RAM for 50 peers"}));
}

TEST_F(Costs, APayloadThatCcmCannotTakeIsRefusedOnAnyDevice)
{
    const auto binding = [](const char* scheme, size_t payload_bytes) {
        CostModel(load_device("gateway"), Scheme::parse(scheme), crypto::Role::initiator, payload_bytes);
    };
    for (const char* scheme : {"psk", "ecdh", "hmqv", "edhoc"}) {
        EXPECT_NO_THROW(binding(scheme, 65'535));
        EXPECT_TRUE(refuses([&] { binding(scheme, 65'536); }, {"AES-CCM takes at most 65535"})) << scheme;
    }
    EXPECT_NO_THROW(binding("ecies", 65'536));
}

TEST_F(Costs, NotesTellOfTheWatchdogAndOfATschStackThatLeavesNoRoom)
{
    // 11.4 million cycles are 2.9 s at 4 MHz.
    const CostModel model(load_device("telosb"), Scheme::parse("ecdh:secp256r1"));
    EXPECT_TRUE(says(model.notes(), {"telosb", "outlasts the watchdog's 1 s"}));
    EXPECT_EQ(model.notes().size(), 1);
    EXPECT_TRUE(
        CostModel(load_device("telosb", {{"mcu.watchdog", "4 s"}}), Scheme::parse("ecdh")).notes().empty());

    EXPECT_TRUE(says(model.tsch_notes(), {"does not fit", "device.tsch.flash"}));
    EXPECT_TRUE(CostModel(load_device("micaz"), Scheme::parse("ecdh")).tsch_notes().empty());
}

TEST_F(Costs, WorkOnAnotherFieldIsPricedInThatField)
{
    Operation work = sealing(Scheme::parse("ecies:secp256r1"));
    const Device micaz = load_device("micaz");
    const double cycles = CostModel(micaz, Scheme::parse("ecies:secp256r1")).price(work).cycles;
    work.arithmetic = "secp256r1";
    for (const char* scheme : {"none", "psk", "ecies:secp192r1"})
        EXPECT_DOUBLE_EQ(CostModel(micaz, Scheme::parse(scheme)).price(work).cycles, cycles) << scheme;
    EXPECT_TRUE(refuses([&] { (void)CostModel(load_device("nrf52840"), Scheme::parse("psk")).price(work); },
                        {"no cost on nrf52840", "calibration for secp256r1"}));
}

TEST_F(Costs, ANodeAroundACalibratedProcessorKeepsItsCycles)
{
    const auto scheme = Scheme::parse("ecies:secp192r1");
    const Operation work = sealing(scheme);
    const Device iris = load_device(from_manual("iris.toml"));
    const Cost cost = CostModel(iris, scheme).price(work);
    EXPECT_EQ(cost.cycles, CostModel(load_device("micaz"), scheme).price(work).cycles);
    EXPECT_NEAR(cost.charge_c, cost.cycles / 8e6 * 6.5e-3, 1e-12);
    EXPECT_DOUBLE_EQ(iris.radio.tx_a(0), 8e-3 + 6e-3 * 17 / 20);
}

TEST_F(Costs, ANewChipAsksToBeCalibrated)
{
    const Device device = load_device(from_manual("my-node.toml"));
    EXPECT_EQ(device.mcu.calibration_file, folder / "atmega1284p.calibration.json");
    EXPECT_TRUE(refuses([&] { CostModel(device, Scheme::parse("psk")); }, {"eccwsn calibrate"}));
}

TEST_F(Costs, PublishedTimesPriceWholeOperations)
{
    const Device device = load_device(from_manual("published-m4.toml"));
    EXPECT_EQ(CostModel(device, crypto::parse_multiplication("multiply:secp256r1")).provenance(),
              Provenance::published);

    const CostModel model(device, Scheme::parse("ecdh:secp256r1:cert"));
    const Operation signing = operation(
        OperationKind::sign, {operation(OperationKind::fixed_base), operation(OperationKind::hash)});
    EXPECT_NEAR(model.price(signing).cycles, 375'000, 1e-6);
    EXPECT_EQ(model.price(signing).provenance, Provenance::published);

    const Cost step =
        model.price(operation(OperationKind::step, {signing, operation(OperationKind::cipher, {}, 10)}));
    EXPECT_NEAR(step.time_s, 20e-6 + (375'000 + 8'000 + 10 * 150) / 64e6, 1e-12);
    EXPECT_NEAR(step.charge_c, step.time_s * 6.4e-3, 1e-15);
    EXPECT_EQ(step.provenance, Provenance::assumed);
    EXPECT_EQ(model.price(operation(OperationKind::step)).time_s, 0);
    EXPECT_TRUE(says(model.notes(), {"assumed for", "operations.cipher", "not checked"}));
}

TEST_F(Costs, AGapInPublishedTimesIsRefusedByName)
{
    const Device device = load_device(from_manual("published-m4.toml"));
    const auto binding = [&](const char* scheme) {
        return [&device, scheme] { CostModel(device, Scheme::parse(scheme)); };
    };
    EXPECT_TRUE(refuses(binding("ecies:curve25519"),
                        {"ecies:curve25519", "published-m4", "operations.curve25519.fixed_base"}));
    EXPECT_TRUE(refuses(binding("ecies:secp256r1:wnaf"), {"Leave out \"wnaf\""}));
    EXPECT_TRUE(refuses(binding("ecies:secp256r1:bpv"), {"subset-sum", "calibration"}));

    const CostModel model(device, Scheme::parse("psk"));
    EXPECT_TRUE(refuses([&] { (void)model.price(operation(OperationKind::sign)); }, {"psk has no cost"}));
}

TEST_F(Costs, PublishedCodeIsConstantTimeOnlyIfTheFileSaysSo)
{
    const std::string path = from_manual("published-m4.toml");
    const auto scheme = Scheme::parse("ecies:secp256r1");
    EXPECT_TRUE(CostModel(load_device(path), scheme).security(scheme.security()).constant_time);
    const Device unknown = load_device(path, {{"operations.constant_time", "false"}});
    EXPECT_FALSE(CostModel(unknown, scheme).security(scheme.security()).constant_time);
}

TEST_F(Costs, ACalibrationPricesWhatHasNoPublishedTime)
{
    const auto scheme = Scheme::parse("psk");
    const Operation work = sealing(scheme);
    Operation without_cipher = work;
    ASSERT_EQ(std::erase_if(without_cipher.parts,
                            [](const auto& part) { return part.kind == OperationKind::cipher; }),
              1);

    const CostModel model(load_device("micaz", {{"operations.cipher", "1 ms"}}), scheme);
    EXPECT_NEAR(model.price(work).time_s,
                1e-3 + CostModel(load_device("micaz"), scheme).price(without_cipher).time_s, 1e-12);
    EXPECT_TRUE(says(model.notes(), {"priced as on the atmega128"}));
}

TEST_F(Costs, AScriptCanFillInADevice)
{
    Device device;
    device.name = "mine";
    device.timings.common = {{OperationKind::step, {}},
                             {OperationKind::cipher, {.time_s = 2e-3, .source = "Bench"}}};
    const auto scheme = Scheme::parse("psk");
    EXPECT_TRUE(refuses([&] { CostModel(device, scheme); }, {"mine", "mcu.clock_hz"}));

    device.mcu.clock_hz = 1e6;
    device.mcu.active_a = 5e-3;
    EXPECT_NEAR(CostModel(device, scheme).price(sealing(scheme)).charge_c, 10e-6, 1e-15);
}

} // namespace
} // namespace eccwsn::device::test
