"""The RPCs that read and delete trained styles."""

from dataclasses import dataclass

from google.protobuf.empty_pb2 import Empty

from touchline.api.messages import style_message
from touchline.api.paging import page
from touchline.api.references import check_no_job_uses
from touchline.storage.library import Library
from touchline.v1.style_pb2 import (
    DeleteStyleRequest,
    GetStyleRequest,
    ListStylesRequest,
    ListStylesResponse,
    Style,
)


@dataclass(frozen=True)
class Styles:
    library: Library

    def get_style(self, request: GetStyleRequest) -> Style:
        return style_message(self.library.styles.get(request.name))

    def list_styles(self, request: ListStylesRequest) -> ListStylesResponse:
        styles, token = page(self.library.styles, request)
        return ListStylesResponse(styles=map(style_message, styles), next_page_token=token)

    def delete_style(self, request: DeleteStyleRequest) -> Empty:
        name = self.library.styles.checked(request.name)
        with self.library.changing_references():
            check_no_job_uses(self.library, name)
            self.library.styles.delete(name)
        return Empty()
