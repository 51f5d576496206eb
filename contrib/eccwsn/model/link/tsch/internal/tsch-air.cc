// SPDX-License-Identifier: GPL-2.0-only

#include "tsch-air.h"

#include "../../internal/default-attributes.h"
#include "../../internal/phy-luck.h"
#include "../../internal/present.h"
#include "../../internal/rx-begin.h"

#include "ns3/lr-wpan-error-model.h"
#include "ns3/neighbor-channel.h"
#include "ns3/simulator.h"
#include "ns3/tsch-timeslot.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ns3
{

/**
 * As LrWpanPhy does, it locks on to the first frame that is strong enough against the signals that
 * came before it. It judges that frame in stretches, which end with it or with a new signal's
 * start, each by the interference at its end.
 */
class TschAir::Radio : public TschRadio
{
  public:
    Radio(std::shared_ptr<TschAir> air,
          lrwpan::LrWpanPhy& phy,
          double txPowerDbm,
          FrameCallback onSend)
        : m_air(std::move(air)),
          m_table(*m_air->m_table),
          m_txPowerW(std::pow(10, (txPowerDbm - 30) / 10)),
          m_noiseW(std::pow(10, (LrWpanNoiseDbm(phy.GetRxSensitivity()) - 30) / 10)),
          m_errors(phy.GetErrorModel()),
          m_luck(GetLuckOf(phy)),
          m_onSend(std::move(onSend))
    {
        const auto index = m_table.FindIndex(&phy);
        m_index = Present(index);
    }

    ~Radio() override
    {
        std::erase(GetChannel().listeners, this);
    }

    void Tune(uint8_t channel) override
    {
        m_channel = channel;
    }

    void Send(Ptr<Packet> frame) override
    {
        const Time now = Simulator::Now();
        const Time airtime = MicroSeconds(TschTimeslot::GetAirtimeUs(frame->GetSize()));
        m_onSend(frame);
        if (m_table.IsAttached(m_index))
        {
            auto& [signals, listeners] = GetChannel();
            const Signal signal{++m_air->m_lastSerial,
                                now + airtime,
                                m_table.GetReach(m_index, m_channel, m_txPowerW, listeners.size())};
            for (Radio* listener : listeners)
            {
                listener->Meet(signal, frame, now);
            }
            // One that has ended may be needed for as long as a frame's verdict is awaited.
            std::erase_if(signals, [&](const Signal& old) { return old.end + airtime < now; });
            signals.push_back(signal);
        }
        Simulator::Schedule(airtime, [this] { onTxEnd(); });
    }

    void Listen() override
    {
        m_ready = Simulator::Now() + MicroSeconds(TschTimeslot::RX_TX_US);
        auto& listeners = GetChannel().listeners;
        listeners.insert(std::ranges::upper_bound(listeners, m_index, {}, &Radio::m_index), this);
    }

    Ptr<Packet> SwitchOff() override
    {
        std::erase(GetChannel().listeners, this);
        if (!m_lock.frame)
        {
            return nullptr;
        }
        Judge(m_lock.end, m_lock.serial);
        const Lock lock = std::exchange(m_lock, {});
        return lock.whole ? lock.frame->Copy() : nullptr;
    }

  private:
    /// The frame that it receives.
    struct Lock
    {
        Ptr<const Packet> frame;
        uint64_t serial{0};
        Time end;
        double powerW{0};
        Time judged;      ///< Up to here...
        bool whole{true}; ///< ...with this verdict.
    };

    Channel& GetChannel() const
    {
        return m_air->m_channels[m_channel];
    }

    /// A signal starts, which is not yet among the channel's.
    void Meet(const Signal& signal, const Ptr<Packet>& frame, Time now)
    {
        const auto link = now >= m_ready && m_table.IsAttached(m_index)
                              ? m_table.FindNeighbor(*signal.reach, m_index, m_channel)
                              : std::nullopt;
        if (!link)
        {
            return;
        }
        const bool isFrame = m_table.DrawArrival(*link);
        const double powerW = signal.reach->txPowerW * link->gain;
        if (m_lock.frame && now < m_lock.end)
        {
            Judge(now, signal.serial);
        }
        else if (!m_lock.frame && isFrame &&
                 10 * std::log10(powerW / GetDisturbanceW(now, signal.serial)) >
                     LR_WPAN_LOCK_SNR_DB)
        {
            m_lock = {frame, signal.serial, signal.end, powerW, now};
            onRxBegin(frame->GetSize());
        }
    }

    /**
     * The noise and the other signals at the moment `at`, when signal number `serial` starts or
     * ends. Of those that end at that very moment, the ones that came before it are gone.
     */
    double GetDisturbanceW(Time at, uint64_t serial) const
    {
        double watts = m_noiseW;
        for (const Signal& other : GetChannel().signals)
        {
            const bool lasts = std::pair(other.end, other.serial) > std::pair(at, serial);
            if (const auto link = lasts && other.serial != m_lock.serial
                                      ? m_table.FindNeighbor(*other.reach, m_index, m_channel)
                                      : std::nullopt)
            {
                watts += other.reach->txPowerW * link->gain;
            }
        }
        return watts;
    }

    /// Draws whether the bits up to `at` have arrived.
    void Judge(Time at, uint64_t serial)
    {
        constexpr double bitsPerMs = 250;
        constexpr double flawlessRatio = 5; // A bit is then lost once in 1e21.

        const double ratio = m_lock.powerW / GetDisturbanceW(at, serial);
        const Time stretch = at - std::exchange(m_lock.judged, at);
        const double luck = m_luck->GetValue();
        if (ratio < flawlessRatio)
        {
            const auto bits =
                static_cast<uint32_t>(std::ceil(stretch.ToDouble(Time::MS) * bitsPerMs));
            m_lock.whole &= luck >= 1 - m_errors->GetChunkSuccessRate(ratio, bits);
        }
    }

    std::shared_ptr<TschAir> m_air;
    NeighborTable& m_table;
    uint32_t m_index{0}; ///< In the table.
    uint8_t m_channel{0};
    double m_txPowerW;
    double m_noiseW;
    Time m_ready; ///< When it has begun to hear.
    Lock m_lock;
    Ptr<lrwpan::LrWpanErrorModel> m_errors;
    Ptr<UniformRandomVariable> m_luck;
    FrameCallback m_onSend;
};

std::shared_ptr<TschAir>
TschAir::Over(Ptr<SpectrumChannel> channel)
{
    const auto neighbors = DynamicCast<NeighborChannel>(channel);
    return neighbors && !PHY_AWAITS_PREAMBLE<> && HasDefaultAttributes<lrwpan::LrWpanPhy>()
               ? std::make_shared<TschAir>(neighbors->GetTable())
               : nullptr;
}

TschAir::TschAir(std::shared_ptr<NeighborTable> table)
    : m_table(std::move(table))
{
}

std::unique_ptr<TschRadio>
TschAir::MakeRadio(Ptr<lrwpan::LrWpanPhy> phy, double txPowerDbm, FrameCallback onSend)
{
    return std::make_unique<Radio>(shared_from_this(), *phy, txPowerDbm, std::move(onSend));
}

} // namespace ns3
