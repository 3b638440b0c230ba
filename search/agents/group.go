package agents

import "slices"

// chooseGroup picks an agent that is late, and a few that are in its way or in theirs. It puts
// them in the order in which to plan them.
func (im *improver) chooseGroup() {
	const walks = 10
	size := 2 + im.dice.IntN(1<<im.dice.IntN(4)) // from 2 to 9, and mostly small
	im.group = append(im.group[:0], im.lateAgent())
	for range walks {
		if len(im.group) >= size {
			break
		}
		agent := im.group[im.dice.IntN(len(im.group))]
		im.includeCrossers(agent, size)
		im.includeBlockers(agent, size)
	}
	shuffled := im.group[im.dice.IntN(2):] // the late one often goes first
	im.dice.Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
}

// lateAgent picks an agent with odds in proportion to its delay.
func (im *improver) lateAgent() int32 {
	agent := none
	for lot := im.dice.IntN(im.cost - im.lowerBound); lot >= 0; lot -= int(im.delay(agent)) {
		agent++
	}
	return agent
}

func (im *improver) include(agent int32) {
	if agent != none && !slices.Contains(im.group, agent) {
		im.group = append(im.group, agent)
	}
}

// includeCrossers adds the last few agents that cross an agent's goal when it could be there.
func (im *improver) includeCrossers(agent int32, size int) {
	visits := im.timetable.visits[im.goals[agent]]
	for _, v := range slices.Backward(visits[:len(visits)-2]) { // all before the agent's own stay
		if len(im.group) >= size || v.last < im.alone(agent) || im.dice.IntN(4) == 0 {
			return
		}
		im.include(v.agent)
	}
}

// includeBlockers adds the agents that one would meet if it left its path at a random time,
// more likely an early one, and went straight to its goal.
func (im *improver) includeBlockers(agent int32, size int) {
	t := im.timetable
	time := im.dice.Int32N(t.paths[agent].arrival() + 1)
	time = im.dice.Int32N(time + 1)
	for node := t.paths[agent][time]; node != im.goals[agent] && len(im.group) < size; time++ {
		next := im.nearer(agent, node)
		im.include(t.agentAt(next, time+1))
		if oncoming := t.agentAt(next, time); oncoming != none && t.paths[oncoming].at(time+1) == node {
			im.include(oncoming)
		}
		node = next
		im.work++
	}
}

// nearer returns a random neighbour of a node that is nearer to an agent's goal.
func (im *improver) nearer(agent, node int32) int32 {
	table, edges := &im.tables[agent], im.net.out.of(node)
	i := im.dice.IntN(len(edges))
	for table.at(edges[i]) >= table.at(node) {
		i = (i + 1) % len(edges)
	}
	return edges[i]
}
