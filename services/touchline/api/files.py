"""The RPCs that list and delete files."""

from dataclasses import dataclass

from google.protobuf.empty_pb2 import Empty

from touchline.api.messages import file_message
from touchline.api.paging import page
from touchline.api.references import check_no_job_uses
from touchline.errors import FailedPreconditionError
from touchline.storage.library import Library
from touchline.v1.file_pb2 import DeleteFileRequest, ListFilesRequest, ListFilesResponse


@dataclass(frozen=True)
class Files:
    library: Library

    def list_files(self, request: ListFilesRequest) -> ListFilesResponse:
        files, token = page(self.library.files, request)
        return ListFilesResponse(files=map(file_message, files), next_page_token=token)

    def delete_file(self, request: DeleteFileRequest) -> Empty:
        name = self.library.files.checked(request.name)
        with self.library.changing_references():
            check_no_job_uses(self.library, name)
            if match := next(self.library.matches.scan(tag=name), None):
                raise FailedPreconditionError(
                    f"{name} is the feed of {match.name}; delete the match first."
                )
            self.library.files.delete(name)
        return Empty()
