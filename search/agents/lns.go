package agents

import (
	"errors"
	"math/rand/v2"
)

// An improver makes a plan cheaper, by large neighbourhood search (Li et al., 2021 and 2022).
//
// Mostly it plans a group of agents afresh, one at a time. In a dense crowd an agent can seldom
// get past others that will not give way, so now and then it has LaCAM find a new end for the
// whole plan. It shares out its work by counting, never by the clock, so a seed fixes every plan.
type improver struct {
	*problem
	dice      *rand.Rand
	timetable *timetable // holds the plan
	cost      int
	sipp      sipp

	group []int32 // the agents that are being planned afresh
	old   []path  // their former paths
	work  int64   // the steps of agents that have been planned or searched

	// Reports are spaced so that copying plans for the caller stays a small part of the work.
	report       func([]path) bool
	reportedCost int
	reportedAt   int64
}

// errDone ends the search when there is no more to gain, or the caller wants no more.
var errDone = errors.New("done")

// improve reports a first plan and then cheaper ones, until report returns false.
func (p *problem) improve(report func([]path) bool) error {
	paths, err := p.solve()
	if err != nil {
		return err
	}
	if !report(paths) || costOf(paths) == p.lowerBound {
		return nil
	}
	im := &improver{problem: p, dice: rand.New(p.random), report: report, reportedCost: costOf(paths)}
	im.sipp = sipp{problem: p, shuffles: true}
	if err := im.adopt(paths); err != nil {
		return err
	}
	err = im.run()
	if im.cost < im.reportedCost && !report(im.timetable.paths) {
		return nil
	}
	if errors.Is(err, errDone) {
		return nil
	}
	return err
}

// run takes turns between the two ways to improve a plan, and gives more work to the one that gains more.
func (im *improver) run() error {
	const leastShare, mostShare = 0.25, 64
	share := 4.0 // the work of the groups' turn, as a multiple of that of the new ends
	endWork := float64(im.cost)
	for {
		groupGain, groupWork, err := im.repeat(im.replanGroup, int64(share*endWork))
		if err != nil {
			return err
		}
		var endGain float64
		if endGain, endWork, err = im.repeat(im.replanEnd, int64(im.cost)); err != nil {
			return err
		}
		if endGain/endWork > groupGain/groupWork {
			share = max(share/4, leastShare)
		} else {
			share = min(2*share, mostShare)
		}
	}
}

// repeat makes attempts until they have done some work, and returns what they gained and did.
func (im *improver) repeat(attempt func() error, least int64) (gain, work float64, err error) {
	costBefore, workBefore := im.cost, im.work
	for im.work-workBefore <= least {
		if im.cost == im.lowerBound {
			return 0, 0, errDone
		}
		if err := im.meter.check(0); err != nil {
			return 0, 0, err
		}
		if err := attempt(); err != nil {
			return 0, 0, err
		}
		if im.cost < im.reportedCost && im.work-im.reportedAt >= int64(im.cost) {
			im.reportedCost, im.reportedAt = im.cost, im.work
			if !im.report(im.timetable.paths) {
				return 0, 0, errDone
			}
		}
	}
	return float64(costBefore - im.cost), float64(im.work - workBefore), nil
}

// adopt replaces the plan, unless a limit stops it.
func (im *improver) adopt(paths []path) error {
	t, err := newTimetable(im.meter, im.net.len(), paths)
	if err != nil {
		return err
	}
	im.timetable = t
	im.sipp.timetable = t
	im.cost = costOf(paths)
	return nil
}

// delay returns how much later an agent arrives than it would alone.
func (im *improver) delay(agent int32) int32 {
	return im.timetable.paths[agent].arrival() - im.alone(agent)
}

// replanGroup plans a few agents afresh, and keeps their new paths unless those are dearer in all.
func (im *improver) replanGroup() error {
	im.chooseGroup()
	im.old = im.old[:0]
	var slack int32 // the delay that the group's other agents may have
	for _, agent := range im.group {
		slack += im.delay(agent)
		old := im.timetable.remove(agent)
		im.old = append(im.old, old)
		im.work += int64(len(old))
	}
	for i, agent := range im.group {
		expanded := im.meter.expanded
		found, err := im.sipp.find(agent, im.alone(agent)+slack)
		im.work += int64(im.meter.expanded - expanded)
		if found == nil {
			im.restoreGroup(i)
			return err
		}
		im.timetable.add(agent, found)
		slack -= im.delay(agent)
	}
	im.cost -= int(slack)
	return nil
}

// restoreGroup gives the group its old paths back, after so many of its agents have got new ones.
func (im *improver) restoreGroup(replanned int) {
	for _, agent := range im.group[:replanned] {
		im.timetable.remove(agent)
	}
	for i, agent := range im.group {
		im.timetable.add(agent, im.old[i])
	}
}

// replanEnd plans all agents afresh from a random time on, and keeps the result if it is cheaper.
func (im *improver) replanEnd() error {
	paths := im.timetable.paths
	var end int32
	for _, p := range paths {
		end = max(end, p.arrival())
	}
	cut := im.dice.Int32N(end)
	from := make([]int32, len(paths))
	for agent, p := range paths {
		from[agent] = p.at(cut)
	}
	expanded := im.meter.expanded
	l := im.begin(from)
	defer l.end()
	ends, err := l.advance(2*int(end-cut) + 10) // with more tries it is unlikely to be cheaper
	im.work += int64(im.meter.expanded-expanded) * int64(len(paths))
	if ends == nil {
		return err
	}
	for agent, p := range paths {
		ends[agent] = p.spliced(cut, ends[agent])
	}
	if costOf(ends) >= im.cost {
		return nil
	}
	return im.adopt(ends)
}
