package report

import (
	"bytes"
	"fmt"
	"html"
	"os"
	"slices"

	"github.com/saker-go/json/bench/race"
	"github.com/saker-go/json/bench/shape"
)

// The heat map's measures, in pixels.
const (
	mapWidth   = 940
	mapMargin  = 12
	gridLeft   = 96
	cellWidth  = 31
	cellHeight = 18
	groupGap   = 7
)

// A shade is the colours of the leads from its own lead up to the next shade's.
type shade struct {
	lead             float64
	label, fill, ink string
}

// shades run from orange to blue, which readers with colour blindness can tell apart.
var shades = []shade{
	{0, "under 0.8", "#b8430a", "#fff"},
	{0.8, "0.8 to 0.95", "#f9b97f", "#111"},
	{0.95, "0.95 to 1.05", "#ececec", "#111"},
	{1.05, "1.05 to 1.5", "#d5e7f5", "#111"},
	{1.5, "1.5 to 2", "#a6cfe8", "#111"},
	{2, "2 to 3", "#6aaed6", "#111"},
	{3, "3 or more", "#0b5c9c", "#fff"},
}

func shadeOf(lead float64) shade {
	for _, s := range slices.Backward(shades) {
		if lead >= s.lead {
			return s
		}
	}
	return shades[0]
}

// A heatMap is the body of an SVG image that is drawn from the top down.
type heatMap struct {
	bytes.Buffer
	y int // the top of what is drawn next
}

// DrawMatrix writes the heat map of the matrix's leads to an SVG file.
func (r Results) DrawMatrix(file string) error {
	m := &heatMap{y: mapMargin}
	m.line("How many times as fast saker is as the fastest other library", `font-size="17"`)
	m.line(fmt.Sprintf("%s; %s; backend %s. Bold marks a loss.", r.Machine, r.Matrix.Go, r.Matrix.Backend), `fill="#555"`)
	for i, s := range shades {
		m.box(mapMargin+i*90, 90, s, s.label, "")
	}
	m.y += cellHeight
	for _, contest := range contestsOf(r.Matrix) {
		var flat, deep []race.Row
		for _, row := range r.matrixRows(contest) {
			if positionOf(row).kind == shape.Recursive {
				deep = append(deep, row)
			} else {
				flat = append(flat, row)
			}
		}
		m.y += cellHeight
		m.line(directions[contest], `font-size="15" font-weight="bold"`)
		m.grid(flat, "values")
		m.grid(deep, "depth")
	}
	// The background is opaque, so that the image is legible on a dark page too.
	image := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d"`+
		` font-family="Liberation Sans,Arial,sans-serif" font-size="12" text-anchor="middle">`+"\n"+
		`<rect width="100%%" height="100%%" fill="#fff"/>`+"\n%s</svg>\n", mapWidth, m.y+mapMargin, m.Bytes())
	return os.WriteFile(file, image, 0o666)
}

// grid draws a line for each kind, and a group of columns for each place. unit says what a size counts.
func (m *heatMap) grid(rows []race.Row, unit string) {
	if len(rows) == 0 {
		return
	}
	// Resumed runs add their rows out of order.
	rows = inShapeOrder(rows)
	left := map[position]int{} // of each column; the kind is empty
	x := gridLeft
	columns := distinct(rows, func(p position) position { return position{place: p.place, size: p.size} })
	for _, place := range distinct(rows, func(p position) string { return p.place }) {
		start := x
		for _, column := range columns {
			if column.place == place {
				left[column] = x
				x += cellWidth
			}
		}
		m.text((start+x)/2, place, `font-weight="bold"`)
		x += groupGap
	}
	m.y += cellHeight
	m.text(gridLeft-groupGap, unit, `text-anchor="end" fill="#555"`)
	for _, column := range columns {
		m.text(left[column]+cellWidth/2, column.size, `font-size="11" fill="#555"`)
	}
	m.y += cellHeight
	for _, kind := range distinct(rows, func(p position) string { return p.kind }) {
		m.text(gridLeft-groupGap, kind, `text-anchor="end"`)
		for _, row := range rows {
			p := positionOf(row)
			if lead, ok := overBestPeer(row); ok && p.kind == kind {
				m.cell(left[position{place: p.place, size: p.size}], lead)
			}
		}
		m.y += cellHeight
	}
	m.y += groupGap
}

func inShapeOrder(rows []race.Row) (sorted []race.Row) {
	for _, s := range shape.All() {
		name := s.Name()
		if i := slices.IndexFunc(rows, func(row race.Row) bool { return row.Document == name }); i >= 0 {
			sorted = append(sorted, rows[i])
		}
	}
	return sorted
}

func (m *heatMap) cell(x int, lead float64) {
	figure, style := fmt.Sprintf("%.1f", lead), ""
	switch {
	case lead < 1:
		figure, style = fmt.Sprintf("%.2f", min(lead, 0.99)), ` font-weight="bold"`
	case lead >= 9.95:
		figure = fmt.Sprintf("%.0f", lead)
	}
	m.box(x, cellWidth, shadeOf(lead), figure, style)
}

func (m *heatMap) box(x, width int, s shade, text, style string) {
	fmt.Fprintf(m, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`, x, m.y, width-1, cellHeight-1, s.fill)
	m.text(x+width/2, text, `fill="`+s.ink+`"`+style)
}

// line writes text at the left margin, and moves below it.
func (m *heatMap) line(text, attributes string) {
	m.text(mapMargin, text, `text-anchor="start" `+attributes)
	m.y += cellHeight + 4
}

func (m *heatMap) text(x int, text, attributes string) {
	const baseline = 13
	fmt.Fprintf(m, `<text x="%d" y="%d" %s>%s</text>`+"\n", x, m.y+baseline, attributes, html.EscapeString(text))
}
