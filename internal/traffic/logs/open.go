package logs

import (
	"hash/maphash"
	"slices"
)

// digest is a hash of what a conversation has said so far.
type digest uint64

var seed = maphash.MakeSeed()

// startOf starts the digest of a part's conversation. Many users open alike, and they must stay apart.
func startOf(p *part) digest { return digest(0).then(p.session).then(p.User) }

func (d digest) then(text string) digest {
	return digest(maphash.Comparable(seed, d) ^ maphash.String(seed, text))
}

// thenCalls is the end of a conversation whose model waits for the results of the first calls of e.
func (d digest) thenCalls(e *exchange, calls int) digest {
	for i := range min(calls, len(e.callIDs)) {
		d = d.then(e.ToolCalls[i].Name).then(e.callIDs[i])
	}
	return d
}

// within is the end of a conversation whose model will be asked again within the same request.
func (d digest) within(request string) digest { return d.then("").then(request) }

// openConversations finds the conversations that a row may go on with.
type openConversations struct {
	byEnd  map[digest][]*held // oldest first
	byName map[string]*held
}

func (o openConversations) add(h *held, end digest, name string) {
	h.end, h.name = end, name
	o.byEnd[end] = append(o.byEnd[end], h)
	if name != "" {
		o.byName[name] = h
	}
}

// take removes and returns a conversation with that end which fits. It prefers one with the id, and then the latest.
func (o openConversations) take(end digest, id string, fits func(*held) bool) (found *held) {
	const mostTried = 32 // bounds the work on a popular opening
	candidates := o.byEnd[end]
	for _, h := range slices.Backward(candidates[max(len(candidates)-mostTried, 0):]) {
		better := found == nil || found.last().ID != id && h.last().ID == id
		if better && fits(h) {
			found = h
		}
	}
	if found != nil {
		o.remove(found)
	}
	return found
}

func (o openConversations) remove(h *held) {
	if o.byName[h.name] == h {
		delete(o.byName, h.name)
	}
	// The oldest is let go and the latest goes on, so h is at or near one end of a list that may be long.
	list := o.byEnd[h.end]
	if len(list) > 0 && list[0] == h {
		list[0] = nil
		list = list[1:]
	} else {
		for i := range slices.Backward(list) {
			if list[i] == h {
				list = slices.Delete(list, i, i+1)
				break
			}
		}
	}
	o.byEnd[h.end] = list
	if len(list) == 0 {
		delete(o.byEnd, h.end)
	}
}
