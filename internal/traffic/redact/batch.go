package redact

// Each is [Redactor.Together] for each group of fields. A model reads many groups
// at once much faster than one at a time.
func (r *Redactor) Each(groups [][]Field) {
	scopes := make([]*scope, len(groups))
	for i, group := range groups {
		scopes[i] = &scope{fields: make([]field, len(group))}
		for j := range group {
			scopes[i].fields[j].Field = group[j]
		}
	}
	r.settle(scopes)
}
