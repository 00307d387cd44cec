package model

type Twitter struct {
	Statuses       []TwitterStatuses     `json:"statuses"`
	SearchMetadata TwitterSearchMetadata `json:"search_metadata"`
}

type TwitterSearchMetadata struct {
	CompletedIn float64 `json:"completed_in"`
	MaxID       int64   `json:"max_id"`
	MaxIDStr    string  `json:"max_id_str"`
	NextResults string  `json:"next_results"`
	Query       string  `json:"query"`
	RefreshURL  string  `json:"refresh_url"`
	Count       int64   `json:"count"`
	SinceID     int64   `json:"since_id"`
	SinceIDStr  string  `json:"since_id_str"`
}

type TwitterStatuses struct {
	Metadata             TwitterMetadata         `json:"metadata"`
	CreatedAt            string                  `json:"created_at"`
	ID                   int64                   `json:"id"`
	IDStr                string                  `json:"id_str"`
	Text                 string                  `json:"text"`
	Source               string                  `json:"source"`
	Truncated            bool                    `json:"truncated"`
	InReplyToStatusID    *int64                  `json:"in_reply_to_status_id"`
	InReplyToStatusIDStr *string                 `json:"in_reply_to_status_id_str"`
	InReplyToUserID      *int64                  `json:"in_reply_to_user_id"`
	InReplyToUserIDStr   *string                 `json:"in_reply_to_user_id_str"`
	InReplyToScreenName  *string                 `json:"in_reply_to_screen_name"`
	User                 TwitterUser             `json:"user"`
	Geo                  any                     `json:"geo"`
	Coordinates          any                     `json:"coordinates"`
	Place                any                     `json:"place"`
	Contributors         any                     `json:"contributors"`
	RetweetedStatus      *TwitterRetweetedStatus `json:"retweeted_status,omitempty"`
	RetweetCount         int64                   `json:"retweet_count"`
	FavoriteCount        int64                   `json:"favorite_count"`
	Entities             TwitterStatusEntities   `json:"entities"`
	Favorited            bool                    `json:"favorited"`
	Retweeted            bool                    `json:"retweeted"`
	PossiblySensitive    bool                    `json:"possibly_sensitive,omitempty"`
	Lang                 string                  `json:"lang"`
}

type TwitterRetweetedStatus struct {
	Metadata             TwitterMetadata       `json:"metadata"`
	CreatedAt            string                `json:"created_at"`
	ID                   int64                 `json:"id"`
	IDStr                string                `json:"id_str"`
	Text                 string                `json:"text"`
	Source               string                `json:"source"`
	Truncated            bool                  `json:"truncated"`
	InReplyToStatusID    *int64                `json:"in_reply_to_status_id"`
	InReplyToStatusIDStr *string               `json:"in_reply_to_status_id_str"`
	InReplyToUserID      *int64                `json:"in_reply_to_user_id"`
	InReplyToUserIDStr   *string               `json:"in_reply_to_user_id_str"`
	InReplyToScreenName  *string               `json:"in_reply_to_screen_name"`
	User                 TwitterUser           `json:"user"`
	Geo                  any                   `json:"geo"`
	Coordinates          any                   `json:"coordinates"`
	Place                any                   `json:"place"`
	Contributors         any                   `json:"contributors"`
	RetweetCount         int64                 `json:"retweet_count"`
	FavoriteCount        int64                 `json:"favorite_count"`
	Entities             TwitterStatusEntities `json:"entities"`
	Favorited            bool                  `json:"favorited"`
	Retweeted            bool                  `json:"retweeted"`
	PossiblySensitive    bool                  `json:"possibly_sensitive,omitempty"`
	Lang                 string                `json:"lang"`
}

type TwitterStatusEntities struct {
	Hashtags     []TwitterHashtags     `json:"hashtags"`
	Symbols      []any                 `json:"symbols"`
	URLs         []TwitterURLs         `json:"urls"`
	UserMentions []TwitterUserMentions `json:"user_mentions"`
	Media        []TwitterMedia        `json:"media,omitempty"`
}

type TwitterMedia struct {
	ID                int64        `json:"id"`
	IDStr             string       `json:"id_str"`
	Indices           []int64      `json:"indices"`
	MediaURL          string       `json:"media_url"`
	MediaURLHttps     string       `json:"media_url_https"`
	URL               string       `json:"url"`
	DisplayURL        string       `json:"display_url"`
	ExpandedURL       string       `json:"expanded_url"`
	Type              string       `json:"type"`
	Sizes             TwitterSizes `json:"sizes"`
	SourceStatusID    int64        `json:"source_status_id,omitempty"`
	SourceStatusIDStr string       `json:"source_status_id_str,omitempty"`
}

type TwitterSizes struct {
	Medium TwitterMedium `json:"medium"`
	Small  TwitterMedium `json:"small"`
	Thumb  TwitterMedium `json:"thumb"`
	Large  TwitterMedium `json:"large"`
}

type TwitterMedium struct {
	W      int64  `json:"w"`
	H      int64  `json:"h"`
	Resize string `json:"resize"`
}

type TwitterUserMentions struct {
	ScreenName string  `json:"screen_name"`
	Name       string  `json:"name"`
	ID         int64   `json:"id"`
	IDStr      string  `json:"id_str"`
	Indices    []int64 `json:"indices"`
}

type TwitterHashtags struct {
	Text    string  `json:"text"`
	Indices []int64 `json:"indices"`
}

type TwitterUser struct {
	ID                             int64           `json:"id"`
	IDStr                          string          `json:"id_str"`
	Name                           string          `json:"name"`
	ScreenName                     string          `json:"screen_name"`
	Location                       string          `json:"location"`
	Description                    string          `json:"description"`
	URL                            *string         `json:"url"`
	Entities                       TwitterEntities `json:"entities"`
	Protected                      bool            `json:"protected"`
	FollowersCount                 int64           `json:"followers_count"`
	FriendsCount                   int64           `json:"friends_count"`
	ListedCount                    int64           `json:"listed_count"`
	CreatedAt                      string          `json:"created_at"`
	FavouritesCount                int64           `json:"favourites_count"`
	UtcOffset                      *int64          `json:"utc_offset"`
	TimeZone                       *string         `json:"time_zone"`
	GeoEnabled                     bool            `json:"geo_enabled"`
	Verified                       bool            `json:"verified"`
	StatusesCount                  int64           `json:"statuses_count"`
	Lang                           string          `json:"lang"`
	ContributorsEnabled            bool            `json:"contributors_enabled"`
	IsTranslator                   bool            `json:"is_translator"`
	IsTranslationEnabled           bool            `json:"is_translation_enabled"`
	ProfileBackgroundColor         string          `json:"profile_background_color"`
	ProfileBackgroundImageURL      string          `json:"profile_background_image_url"`
	ProfileBackgroundImageURLHttps string          `json:"profile_background_image_url_https"`
	ProfileBackgroundTile          bool            `json:"profile_background_tile"`
	ProfileImageURL                string          `json:"profile_image_url"`
	ProfileImageURLHttps           string          `json:"profile_image_url_https"`
	ProfileBannerURL               string          `json:"profile_banner_url,omitempty"`
	ProfileLinkColor               string          `json:"profile_link_color"`
	ProfileSidebarBorderColor      string          `json:"profile_sidebar_border_color"`
	ProfileSidebarFillColor        string          `json:"profile_sidebar_fill_color"`
	ProfileTextColor               string          `json:"profile_text_color"`
	ProfileUseBackgroundImage      bool            `json:"profile_use_background_image"`
	DefaultProfile                 bool            `json:"default_profile"`
	DefaultProfileImage            bool            `json:"default_profile_image"`
	Following                      bool            `json:"following"`
	FollowRequestSent              bool            `json:"follow_request_sent"`
	Notifications                  bool            `json:"notifications"`
}

type TwitterEntities struct {
	URL         *TwitterURL `json:"url,omitempty"`
	Description TwitterURL  `json:"description"`
}

type TwitterURL struct {
	URLs []TwitterURLs `json:"urls"`
}

type TwitterURLs struct {
	URL         string  `json:"url"`
	ExpandedURL string  `json:"expanded_url"`
	DisplayURL  string  `json:"display_url"`
	Indices     []int64 `json:"indices"`
}

type TwitterMetadata struct {
	ResultType      string `json:"result_type"`
	IsoLanguageCode string `json:"iso_language_code"`
}
