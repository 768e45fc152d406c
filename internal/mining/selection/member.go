package selection

import (
	"goldset/internal/mining/cluster"
	"goldset/internal/mining/vectors"
)

// A member is a request that could be picked.
type member struct {
	request      int32
	intent       int32
	role         cluster.Role
	conversation int32
	tools        []string
	neighbours   []vectors.Match // its nearest other members
	followers    int32           // how many members have it for a neighbour
	repeated     float32         // 1 if it came more than once, else 0
	kinds        uint8           // see [scale.kinds]
	fit          float32         // its cosine with its intent's centre
	margin       float32         // how much lower its cosine is with the next intent's
	merit        float32         // see [pool.merit]
	nearest      float32         // its highest cosine with a case
	nearestBlend float32         // its highest cosine with a case blended with that case's neighbours
	taken        bool
}

// addMembers makes a member of each example.
func (p *pool) addMembers(examples []cluster.Example) {
	p.members = make([]member, len(examples))
	room := make([]vectors.Match, cluster.KeptNeighbours*len(examples))
	intents := make([]int32, len(p.Centres))
	for c := range intents {
		intents[c] = p.Number(int32(c))
	}
	clusters := cluster.Members(intents, len(p.cases))
	vectors.NewIndex(p.Centres).Compare(p.vectors, func(i int, cosines []float32) {
		e := &examples[i]
		q := &p.Requests[e.Request]
		m := member{
			request: e.Request, intent: p.Number(q.Cluster), role: q.Role, conversation: e.Conversation, tools: e.Tools,
			kinds: p.kinds(q), repeated: float32(min(q.Count-1, 1)), margin: 1,
		}
		m.neighbours = room[cluster.KeptNeighbours*i:][:0]
		for index, similarity := range e.Neighbours.All {
			m.neighbours = append(m.neighbours, vectors.Match{Index: index, Similarity: similarity})
		}
		if m.intent != cluster.None {
			m.fit = cosines[q.Cluster]
			for _, c := range clusters[m.intent] {
				cosines[c] = 0
			}
			if next := vectors.Highest(cosines).Similarity; next > 0 {
				m.margin = m.fit - next
			}
		}
		p.members[i] = m
	})
	for i := range p.members {
		for _, n := range p.members[i].neighbours {
			p.members[n.Index].followers++
		}
	}
}

// cover notes that member i now has a case.
func (p *pool) cover(i int) {
	p.sum.Add(p.vectors[i], 1)
	for _, n := range p.members[i].neighbours {
		p.sum.Add(p.vectors[n.Index], n.Similarity)
	}
	blend, _ := p.sum.Take()
	p.index.Compare([]vectors.Vector{p.vectors[i], blend}, func(query int, cosines []float32) {
		for j, c := range cosines {
			if m := &p.members[j]; query == 0 && c > m.nearest {
				m.nearest = c
			} else if query == 1 && c > m.nearestBlend {
				m.nearestBlend = c
			}
		}
	})
	p.inConversation[p.members[i].conversation]++
	for _, tool := range p.members[i].tools {
		p.called[tool]++
	}
	if intent := p.members[i].intent; intent != cluster.None {
		p.cases[intent]++
	}
}
