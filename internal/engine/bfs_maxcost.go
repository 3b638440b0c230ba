package engine

// shallowestFirst is the engine of BFS under MaxCost, where a deeper but cheaper route to a node
// may be the only one that can go on. It is label setting in order of depth. Like BFS, it tests a
// node for the goal on queueing it.
type shallowestFirst struct {
	labelSetting
	tested int32 // how many labels have been tested
}

func startShallowestFirst(t task) *shallowestFirst {
	s := spareEngine[shallowestFirst](t.spares)
	s.reset(t, t.rankBy(byDepth))
	s.tested = 0
	return s
}

func (s *shallowestFirst) advance() error {
	if err := s.openStarts(); err != nil {
		return err
	}
	for {
		if found, err := s.testNewLabels(); found || err != nil {
			return err
		}
		if s.current == none && !s.closeBest() {
			return s.verdict()
		}
		if err := s.expandCurrent(); err != nil {
			return err
		}
	}
}

// testNewLabels makes the first new label that is open at a goal the current one, if there is one.
func (s *shallowestFirst) testNewLabels() (found bool, err error) {
	for ; int(s.tested) < len(s.labels.all); s.tested++ {
		if s.labels.all[s.tested].state != open {
			continue
		}
		if atGoal, err := s.arrive(s.tested); atGoal || err != nil {
			s.current = s.tested
			return atGoal, err
		}
	}
	return false, nil
}
